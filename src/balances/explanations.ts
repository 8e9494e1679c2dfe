import { Injectable } from '@nestjs/common';
import { idsOfPerson, Members, type Member } from '../identity/index.js';
import { say } from '../language/index.js';
import { Database, Problem, statement } from '../platform/index.js';
import type { AccountEntry, BalanceExplanation, BalanceLine, OpenSeat } from '../protocol/index.js';
import { Ledger, parseKey } from '../seats/index.js';
import { Wallet } from '../wallet/index.js';
import { grantIdOf } from './grant-payments.js';
import { requirePerson } from './person.js';

type Lines = Pick<BalanceExplanation, 'complete' | 'lines' | 'next'>;

const MAX_OPEN_SEATS = 200;

/** A cursor says whose lines it goes on with. */
const [OF_WALLET, OF_LEDGER] = ['w', 'l'];

const KIND_OF_PREFIX = new Map<string | undefined, BalanceLine['kind']>([
  ['allowance', 'allowance'],
  ['grant', 'grant'],
  ['reversal', 'reversal'],
  ['merge', 'joined'],
  ['move', 'moved'],
]);

const GAME_NAME = '(SELECT name FROM holdem_tables WHERE holdem_tables.id = table_id) AS "gameName"';

const OPEN_SEATS = statement<[memberIds: string[], limit: number], OpenSeat>(
  'balances.open_seats',
  `SELECT id AS "seatId", table_id AS "tableId", ${GAME_NAME}, status, buy_in AS "buyIn", cash_out AS "cashOut"
   FROM holdem_seats WHERE member_id = ANY ($1::uuid[]) AND status IN ('reserved', 'seated', 'cashing_out')
   ORDER BY table_id, id LIMIT $2`,
);

const SEATS = statement<[seatIds: string[]], Pick<OpenSeat, 'seatId' | 'tableId' | 'gameName'>>(
  'balances.seats',
  `SELECT id AS "seatId", table_id AS "tableId", ${GAME_NAME} FROM holdem_seats WHERE id = ANY ($1::uuid[])`,
);

const REASONS = statement<[memberIds: string[]], { grantId: string; reason: string }>(
  'balances.reasons',
  'SELECT grant_id AS "grantId", reason FROM holdem_grants WHERE member_id = ANY ($1::uuid[]) AND reason IS NOT NULL',
);

/** Says where a person's chips came from and went, from the wallet's own books where it opens them. */
@Injectable()
export class Explanations {
  constructor(
    private readonly wallet: Wallet,
    private readonly ledger: Ledger,
    private readonly members: Members,
    private readonly db: Database,
  ) {}

  async of(org: string, memberId: string, cursor?: string): Promise<BalanceExplanation> {
    const person = await requirePerson(this.db, this.members, org, memberId);
    const ids = await idsOfPerson(this.db, person.id);
    const [lines, balance, openSeats] = await Promise.all([
      this.linesOf(person, ids, cursor),
      this.wallet.balance(org, person.subject),
      this.db.run(OPEN_SEATS, ids, MAX_OPEN_SEATS),
    ]);
    return { memberId: person.id, name: person.name, balance, openSeats, ...lines };
  }

  private async linesOf(person: Member, ids: string[], cursor: string | undefined): Promise<Lines> {
    const place = cursor?.slice(1);
    if (cursor?.startsWith(OF_LEDGER)) return this.fromLedger(person, place);
    const earlier = await Promise.all(ids.slice(1).map((id) => this.members.byId(id)));
    const subjects = earlier.flatMap((member) =>
      member?.status === 'merged' && ids[0] === person.id ? member.subject : [],
    );
    const page = await this.wallet.history(person.org, person.subject, subjects, place);
    if (page)
      return {
        complete: true,
        lines: await this.described(page.entries, ids),
        next: page.next && OF_WALLET + page.next,
      };
    if (cursor === undefined) return this.fromLedger(person, undefined);
    throw new Problem(503, 'wallet_unavailable', say('books.walletSilent'));
  }

  private async described(entries: AccountEntry[], memberIds: string[]): Promise<BalanceLine[]> {
    const seatIds = entries.flatMap(({ idempotencyKey }) => parseKey(idempotencyKey)?.seatId ?? []);
    const seats = new Map((await this.db.run(SEATS, seatIds)).map((seat) => [seat.seatId, seat]));
    const reasons = new Map(
      (await this.db.run(REASONS, memberIds)).map(({ grantId, reason }) => [grantId, reason]),
    );
    return entries.map(({ idempotencyKey, at, change, balance }) => {
      const ofSeat = parseKey(idempotencyKey);
      const seat = ofSeat && seats.get(ofSeat.seatId);
      const grantId = grantIdOf(idempotencyKey);
      return {
        at,
        kind: ofSeat?.kind ?? KIND_OF_PREFIX.get(idempotencyKey.split(':')[0]) ?? 'other',
        change,
        balance,
        tableId: seat?.tableId,
        gameName: seat?.gameName ?? undefined,
        grantId,
        reason: grantId && reasons.get(grantId),
      };
    });
  }

  /** Someone who was moved here has rows in another organization's books too. */
  private async fromLedger({ id, org }: Member, place: string | undefined): Promise<Lines> {
    const { rows, next } = await this.ledger.ofMember(id, place, org);
    const lines = rows.map(({ at, kind, amount, tableId, gameName }) => ({
      at,
      kind,
      change: kind === 'buy_in' ? -amount : amount,
      balance: null,
      tableId,
      gameName,
    }));
    return { complete: false, lines, next: next && OF_LEDGER + next };
  }
}
