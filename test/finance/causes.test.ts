import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { because, idOf, type Finding } from '../../src/finance/audit/finding.js';
import { ENGLISH } from '../../src/platform/index.js';
import { sayDifference, DifferenceCause, WalletTrouble, sayWalletTrouble } from '../../src/protocol/index.js';

function sampleOf(field: z.ZodType): unknown {
  if (field instanceof z.ZodLiteral) return field.value;
  if (field instanceof z.ZodEnum) return field.options[0];
  return [1234, true, 'text'].find((value) => field.safeParse(value).success);
}

function samplesOf<Cause>(union: z.ZodType<Cause> & { options: readonly z.ZodObject[] }): Cause[] {
  return union.options.map(({ shape }) =>
    union.parse(Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, sampleOf(field)]))),
  );
}

test('every cause has the values that its message needs, and words of its own', () => {
  const texts = [
    ...samplesOf(DifferenceCause).map((cause) => because(cause).message),
    ...samplesOf(WalletTrouble).map((trouble) => sayWalletTrouble(ENGLISH, trouble)),
  ];
  expect(new Set(texts).size).toBe(DifferenceCause.options.length + WalletTrouble.options.length);
});

test('a difference keeps its id when its message is reworded, or its values come back in another order', () => {
  const seat = { kind: 'wrong_row' as const, org: 'acme', seatIds: ['a'], tableId: null };
  const found: Finding = { ...seat, ...because({ code: 'stack_differs', stack: 957, actual: 950 }) };
  const stored: Finding = { ...seat, message: '', cause: { actual: 950, stack: 957, code: 'stack_differs' } };
  expect(idOf(stored)).toBe(idOf(found));
  expect(idOf({ ...seat, ...because({ code: 'stack_differs', stack: 958, actual: 950 }) })).not.toBe(
    idOf(found),
  );
});

test('a difference that was stored without a cause keeps its message', () => {
  expect(sayDifference(ENGLISH, { message: 'As it was.' })).toBe('As it was.');
});
