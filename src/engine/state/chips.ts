import assert from 'node:assert/strict';

export type Chips = number & { readonly brand: 'Chips' };

/** Arithmetic goes back through here, so that a bad amount fails where it is made. */
export function chips(amount: number): Chips {
  if (!Number.isSafeInteger(amount) || amount < 0) notChips(amount);
  return amount as Chips;
}

/** Apart, so that `chips` is small enough to be inlined wherever it is called. */
function notChips(amount: number): never {
  assert.fail(`not a chip amount: ${amount}`);
}

export const NO_CHIPS = chips(0);
