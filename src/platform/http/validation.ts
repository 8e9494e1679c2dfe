import { StandardSchemaValidationPipe } from '@nestjs/common';
import type { ArgumentMetadata } from '@nestjs/common';
import { z } from 'zod';
import { PSEUDO_FORMATS, PSEUDO_LOCALE, say, type Words } from '../../language/index.js';
import { invalidField, invalidFields, type FieldFault } from './problem.js';

const MAX_ERRORS_SHOWN = 10;
const MAX_MESSAGE_LENGTH = 200;

/** A schema's own message is one of these keys, unless only a programmer can meet it. */
const MESSAGE_KEY = /^refusal\.field\.[\w.]+$/;

class Invalid extends Error {}

/** Checks `@Body({ schema })`, `@Query({ schema })` and `@Param('name', { schema })`, and names each wrong field. */
export class RequestValidation extends StandardSchemaValidationPipe {
  constructor() {
    super({ exceptionFactory: () => new Invalid() });
  }

  override async transform<T>(value: T, metadata: ArgumentMetadata): Promise<T> {
    try {
      return await super.transform(value, metadata);
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      if (metadata.type === 'body' && value === undefined)
        throw invalidField('body', say('problem.sendJson'));
      // Only here is the name of a single parameter known; the issues' paths start inside it.
      const outer = metadata.data === undefined ? [] : [metadata.data];
      throw invalidFields((t) =>
        faultsOf(metadata.schema as z.ZodType, value, t).map(({ field, message }) => ({
          field: [...outer, field].filter(Boolean).join('.') || metadata.type,
          message,
        })),
      );
    }
  }
}

/** Why `value` does not fit. zod words a fault as it finds it, so this parses again for each reader. */
export function faultsOf(schema: z.ZodType, value: unknown, t: Words): FieldFault[] {
  const { localeError } = z.locales[t.locale === PSEUDO_LOCALE ? PSEUDO_FORMATS : t.language]();
  const issues = schema.safeParse(value, { error: localeError }).error?.issues ?? [];
  return issues.slice(0, MAX_ERRORS_SHOWN).map(({ path, message }) => ({
    field: path.map(String).join('.'),
    message: MESSAGE_KEY.test(message)
      ? t(message as 'problem.sendJson')
      : message.slice(0, MAX_MESSAGE_LENGTH),
  }));
}
