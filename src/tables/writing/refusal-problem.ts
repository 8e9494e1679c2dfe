import type { Refusal } from '../../engine/index.js';
import { say, type Wording } from '../../language/index.js';
import { Problem } from '../../platform/index.js';
import type { Refused } from '../../protocol/index.js';

const STATUS_OF_REFUSAL: Partial<Record<Refusal['code'], number>> = {
  buy_in_out_of_range: 400,
  no_such_chair: 400,
  not_host: 403,
  not_seated: 404,
  no_such_player: 404,
};

export function problemOf(refusal: Refusal): Problem {
  const { code, wording, ...bounds } = worded(refusal);
  return new Problem(STATUS_OF_REFUSAL[refusal.code] ?? 409, code, wording, bounds);
}

/** What a client is told of a refusal by the rules. */
export function worded(refusal: Refusal): Omit<Refused, 'tableId' | 'seq'> {
  const bounds = 'min' in refusal && { min: refusal.min, max: refusal.max };
  return { code: refusal.code, wording: wordingOf(refusal), ...bounds };
}

function wordingOf(refusal: Refusal): Wording {
  if ('amount' in refusal) return say(`rule.${refusal.code}`, refusal);
  if ('isBet' in refusal) return say(`rule.${refusal.code}`, refusal);
  if ('min' in refusal)
    return say(`rule.${refusal.code}`, { ...refusal, fixed: refusal.min === refusal.max });
  return say(`rule.${refusal.code}`);
}
