import { decide } from '../../../src/engine/index.js';
import type { World } from '../world/world.js';
import { deckOf, type Cards } from './cards.js';
import type { Books } from './money.js';
import type { Commit, SeatRow } from './rows.js';

/** A pod's note of a commit waits for the answer to the one before, which may be slow. */
const NOTE_WITHIN_MS = 800;

export const showsCards = ({ events }: Commit) =>
  events.some(({ type }) => type === 'cardsDealt' || type === 'streetDealt' || type === 'shown');

/** The commits that a database lost by going back in time, and what must follow from that. */
export class Loss {
  readonly commits: Commit[];

  constructor(
    private readonly world: World,
    /** All that had happened by then. */
    readonly former: { commits: Map<string, Commit[]>; cards: Cards; seats: SeatRow[] },
    kept: Map<string, Commit[]>,
  ) {
    this.commits = [...former.commits].flatMap(([id, commits]) => commits.slice(kept.get(id)?.length));
    world.count(this.commits.length > 0 ? 'rewind: commits are lost' : 'rewind: no commit is lost');
    world.note(`LOST ${this.commits.map(({ id, seq }) => `${id} #${seq}`).join(', ')}`);
  }

  get hasWitness() {
    return this.commits.some((commit) => this.isWitnessed(commit, NOTE_WITHIN_MS));
  }

  checkNotPlayedOn({ id, seq, events }: Commit) {
    if (!events.some(({ type }) => type === 'acted' || type === 'streetDealt')) return;
    const lost = this.commits.filter((commit) => commit.id === id);
    const seen = lost.find(
      (commit, index) => showsCards(commit) && lost.slice(index).some((each) => each.wasShown),
    );
    if (!seen) return;
    const isKnown = this.hasWitness;
    if (!isKnown) this.world.count('beyond help: a seen card has no witness');
    this.world.check(
      !isKnown,
      'no seen card is played on',
      () => `commit ${seq} plays on, though the cards of the lost commit ${seen.seq} have been seen`,
    );
  }

  /**
   * At the end. The seats of a table must all have been paid as of one and the same commit, be it the last or one
   * that was lost. A seat that had not begun by then gets its buy-in back.
   */
  checkWallets({ issued, wallet, seats }: Books, newest: Commit[]) {
    const { world } = this;
    const everySeat = new Map([...seats, ...this.former.seats].map((seat) => [seat.id, seat]));
    const moved = ({ id }: SeatRow, direction: string) =>
      wallet.transfers.filter((each) => each.direction === direction && each.idempotencyKey.includes(id));
    let excused = false;
    for (const last of newest) {
      const lost = this.commits.filter(({ id }) => id === last.id);
      const paidFor = [...everySeat.values()].filter(
        (seat) => seat.tableId === last.id && moved(seat, 'debit').length > 0,
      );
      const paid = paidFor.map((seat) => moved(seat, 'credit').map(({ amount }) => amount));
      const moment = [last, ...lost].find((commit) => {
        const worth = worthAt(commit);
        return paidFor.every(
          (seat, index) => paid[index].join() === String(worth.get(seat.id) ?? seat.buyIn),
        );
      });
      if (moment && moment !== last) world.count('rewind: a table is paid as of a lost commit');
      if (moment) continue;
      const isUntold = lost.some((commit) => this.cashesOut(commit) && !this.isWitnessed(commit, 0));
      if (isUntold) world.count('beyond help: a cash-out has no witness');
      excused ||= isUntold;
      world.check(isUntold, 'every wallet is right', () => {
        const sums = paidFor.map(
          ({ id, buyIn }, index) => `${id} paid ${buyIn} and got [${paid[index].join()}]`,
        );
        return `table ${last.id} was never worth this: ${sums.join(', ')}`;
      });
    }
    const inWallets = [...wallet.balances.values()].reduce((total, balance) => total + balance);
    world.check(
      excused || inWallets === issued,
      'every wallet is right',
      () => `the wallets hold ${inWallets}, not ${issued}`,
    );
  }

  private cashesOut(commit: Commit) {
    const count = ({ id, seats }: Commit) =>
      seats.filter((seat) => seat.tableId === id && seat.cashOut !== null).length;
    return commit.seq > 0 && count(commit) > count(this.former.commits.get(commit.id)![commit.seq - 1]);
  }

  /** Its pod heard that it was made, and either is there to say so or could leave word in a Redis that is. */
  private isWitnessed({ receipt: { pod, heardAtMs } }: Commit, noteWithinMs: number) {
    const { world } = this;
    if (heardAtMs === undefined) return false;
    if (!world.wasAway(pod, heardAtMs)) return true;
    return (
      !world.wasAway('redis', heardAtMs) &&
      !(noteWithinMs && world.wasAway(pod, heardAtMs, heardAtMs + noteWithinMs))
    );
  }
}

/** While no commit has been lost. A pod that is gone and could leave no word in Redis may have known of one. */
export function checkNotVoided(world: World, earlier: Commit[], { seq, command }: Commit) {
  if (command.type !== 'void') return;
  const isInDoubt = world.wasAway('redis', 0) && earlier.some(({ receipt }) => world.wasAway(receipt.pod, 0));
  if (isInDoubt) world.count('beyond help: nobody can vouch for a failover');
  world.check(
    isInDoubt,
    'only a loss voids a hand',
    () => `commit ${seq} voids a hand, though nothing was lost`,
  );
}

/** What each seat had been paid, or would be if the table were closed and its hand voided. */
function worthAt({ table, seats, command: { atMs } }: Commit) {
  const worth = new Map(seats.map(({ id, cashOut }) => [id, cashOut]));
  for (const type of ['close', 'void', 'expire'] as const) {
    const decision = decide(table, { type, atMs }, deckOf(table));
    if (!decision.ok) continue;
    table = decision.table;
    for (const change of decision.seatChanges)
      if (change.type === 'cashedOut') worth.set(change.seatId, change.amount);
  }
  return worth;
}
