import { z } from 'zod';
import { LANGUAGES } from '../../language/index.js';

export const LanguageChoice = z.object({
  /** Null follows the browser on a page, and the chat platform in chat. */
  chosen: z.enum(LANGUAGES).nullable(),
});
export type LanguageChoice = z.infer<typeof LanguageChoice>;

export const LanguageInUse = LanguageChoice.extend({
  /** That of this request's answers, such as `de` or `pt-BR`. */
  locale: z.string(),
});
export type LanguageInUse = z.infer<typeof LanguageInUse>;
