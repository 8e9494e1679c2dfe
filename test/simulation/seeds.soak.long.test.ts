import { beforeAll, expect, test } from '@jest/globals';
import { scaled } from '../support/scale.js';
import { simulateSeeds, type Seeds } from './simulate.js';

const SEEDS = scaled(20_000);
const TIMEOUT_MS = 120_000 + SEEDS * 5_000;

/** A run that never gets to one of these has stopped testing it. */
const MUST_BE_REACHED = [
  'fault: pod crashes',
  'fault: every pod crashes',
  'fault: pod crashes between a commit and its answer',
  'fault: pod is paused',
  'fault: database is down',
  'fault: wallet is down',
  'fault: redis is down',
  'fault: statement fails',
  'fault: statement runs after its pod gave up',
  'fault: transaction is cut off',
  'fault: commit is not acknowledged',
  'fault: transfer fails',
  'fault: transfer is not acknowledged',
  'fault: transfer lands after its timeout',
  'fault: transfer is answered after its lease',
  'fault: message is lost',
  'fault: message is late',
  'fault: message is doubled',
  'fault: job is lost',
  'fault: database restarts',
  'fault: database fails over and loses nothing',
  'fault: replica that is behind is promoted',
  'fault: old dump is loaded',
  'rewind: commits are lost',
  'rewind: a table is paid as of a lost commit',
  'batch writes several tables',
  'batch writes no table',
  'write loses to the sequence guard',
  'frames are caught up from the log',
  'refused: stale',
  'refused: too_early',
  'wallet: key is repeated',
  'wallet: debit declined',
  'buy-in: repeat',
  'buy-in: rebuy seated',
  'command: timeout',
  'command: leave',
  'command: host',
  'event: stakesChanged',
  'event: invitationWithdrawn',
  'event: clockRestarted',
  'event: shown',
  'event: mucked',
  'event: levelStarted',
  'event: bombPotAnnounced',
  'hand: Omaha, with a side pot',
  'hand: bomb pot, with a side pot',
  'hand: run twice, with a side pot',
  'time bank is drawn on',
  'table ends: cash closed',
  'table ends: practice closed',
  'table ends: tournament finished',
  'table ends: tournament cut short',
  'table ends: tournament cancelled',
];

let outcome: Seeds;
beforeAll(async () => {
  outcome = await simulateSeeds(SEEDS);
}, TIMEOUT_MS);

test(`${SEEDS} seeds break no rule`, () => {
  expect(outcome.told).toBe('');
  expect(outcome.passed).toBe(SEEDS);
});

test('they reach every kind of fault, and the rare paths', () => {
  expect(outcome.missing(MUST_BE_REACHED)).toEqual([]);
});
