import type { Words } from '../../language/index.js';

/** These are stored and sent in place of a person's name, and are the same in every language. */
export const UNKNOWN_NAME = 'Someone';
export const ERASED_NAME = 'Erased member';

/** A person's name as it is, or its stand-in in the reader's language. */
export function sayName(t: Words, name: string): string {
  if (name === UNKNOWN_NAME) return t('common.name.unknown');
  return name === ERASED_NAME ? t('common.name.erased') : name;
}
