import { z } from 'zod';

/** A form sends its empty fields too. */
export function optional<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  const trimmed = (value: unknown): unknown =>
    typeof value === 'string' ? value.trim() || undefined : value;
  return z.preprocess(trimmed, schema.optional()).optional();
}
