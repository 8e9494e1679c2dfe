import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { cardsOf, equitiesOf, variantOf, type Variant } from '../../engine/index.js';
import { say } from '../../language/index.js';
import { giveWay, Problem, SLICE_MS } from '../../platform/index.js';
import type { Equities } from '../../protocol/index.js';
import type { LoggedHand } from '../logged-hand.js';
import { runOutOf, type RunOut } from './run-out.js';

const MAX_REMEMBERED = 2_000;
/** Before the flop, that is a few seconds of work. */
export const MAX_WAITING = 200;

/** Works out the odds of finished hands from their public events, one hand at a time and between other work. */
@Injectable()
export class Odds {
  /** By the cards, since a hand's number can come twice when a database goes back in time. */
  private readonly known = new LRUCache<string, Promise<Equities>>({ max: MAX_REMEMBERED });
  private readonly inTurn = pLimit(1);

  async of(hand: Pick<LoggedHand, 'variant' | 'events'>): Promise<Equities> {
    const runOut = runOutOf(hand.events);
    if (!runOut) return { streets: [] };
    const key = JSON.stringify([hand.variant, runOut]);
    const known = this.known.get(key);
    if (known) return known;
    if (this.inTurn.pendingCount >= MAX_WAITING)
      throw new Problem(503, 'unavailable', say('refusal.hand.oddsBusy'));
    const equities = this.inTurn(() => workOut(streetsOf(variantOf(hand), runOut)));
    this.known.set(key, equities);
    return equities;
  }
}

function* streetsOf(variant: Variant, { hands, streets }: RunOut): Generator<void, Equities> {
  const holes = hands.map(({ cards }) => cardsOf(cards));
  const equities: Equities = { streets: [] };
  for (const { board, dead } of streets) {
    const percents = yield* equitiesOf(variant, { holes, board: cardsOf(board), dead: cardsOf(dead) });
    const shares = hands.map(({ chair }, player) => ({ chair, percent: percents[player] ?? 0 }));
    equities.streets.push({ board, shares });
  }
  return equities;
}

/** It gives way first, or a queue of short pieces of work would run as one. */
async function workOut<Result>(work: Generator<void, Result>): Promise<Result> {
  for (;;) {
    await giveWay();
    const untilMs = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < untilMs);
  }
}
