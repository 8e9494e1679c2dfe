import { expect, test } from '@jest/globals';
import { Rota } from '../../../src/stomp/connection/rota.js';

test('a round of turns reaches each member once, in even shares', () => {
  const rota = new Rota<number>(3, 3);
  for (let member = 0; member < 7; member++) rota.add(member);
  rota.delete(3);
  const round = () => [0, 1, 2].map(() => [...rota.nextShare()]);
  expect(round()).toEqual([
    [0, 6],
    [1, 4],
    [2, 5],
  ]);
  expect(round().flat()).toEqual(rota.all());
  expect(rota.size).toBe(6);
});

test('a member comes up at even spaces, until once a round is enough', () => {
  const rota = new Rota<string>(6, 2);
  for (const member of ['a', 'b']) rota.add(member);
  const turns = (count: number) =>
    Array.from({ length: count }, () => [...rota.nextShare()].join() || '-').join('');
  expect(turns(3)).toBe('aba');
  rota.visitOnceARound('a');
  expect(turns(12)).toBe('b-b-bab-b-ba');
  expect([rota.size, rota.all().sort()]).toEqual([2, ['a', 'b']]);
});
