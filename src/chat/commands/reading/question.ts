import { say, type MessageKey, type Values, type Wording } from '../../../language/index.js';
import { ENGLISH } from '../../../platform/index.js';

/** Ends the reading of a command, from any depth. `parseCommand` turns it into a hint. */
export class Question extends Error {
  constructor(readonly wording: Wording) {
    super(wording(ENGLISH));
  }
}

/** Words that are to be typed go in as values, since they are English in every language. */
export function ask<Key extends MessageKey>(key: Key, ...values: Values<Key>): never {
  throw new Question(say(key, ...values));
}
