import { sayName } from '../../../../src/protocol/index.js';
import { t } from './current.js';

const NAME_KEYS = ['hostName', 'linkName', 'sessionName', 'joining'];
/** Each holds names by member id. */
const NAMES_KEYS = ['names', 'erased'];

/** A game or a league has a `name` too, which stays as it was typed. A hand's winner has no id, only an amount. */
function isPerson(holder: object): boolean {
  return 'memberId' in holder || 'amount' in holder;
}

function revive(this: object, key: string, value: unknown): unknown {
  if (typeof value === 'string')
    return NAME_KEYS.includes(key) || (key === 'name' && isPerson(this)) ? sayName(t, value) : value;
  if (!value || !NAMES_KEYS.includes(key)) return value;
  const names = Object.entries(value as Record<string, string>);
  return Object.fromEntries(names.map(([memberId, name]) => [memberId, sayName(t, name)]));
}

/** An answer or a frame from the service, with each stand-in for a person's name in the reader's language. */
export function readJson(text: string): unknown {
  return JSON.parse(text, revive);
}
