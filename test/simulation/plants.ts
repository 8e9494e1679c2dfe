import assert from 'node:assert';
import type { INestApplicationContext } from '@nestjs/common';
import { Dealer } from '../../src/dealer/index.js';
import type { Command, Table } from '../../src/engine/index.js';
import type { LoggedHand } from '../../src/history/logged-hand.js';
import { declaredStatements } from '../../src/platform/database/statement.js';
import { TableFrames } from '../../src/tables/index.js';
import type { Transfer, TransferAnswer } from '../../src/wallet/index.js';
import type { Rule, World } from './world/world.js';

type Send = (transfer: Transfer) => Promise<TransferAnswer>;

/** A bug put into every pod from outside, to show that the simulation would find it. */
export interface Plant {
  /** The rule by which it must be found. It may well break others too. */
  breaks?: Rule;
  dropsIndexes?: string[];
  /** The pods do not look whether the database has gone back in time. */
  dropsRewindWatch?: true;
  sql?(sql: string): string;
  transfer?(send: Send, world: World): Send;
  /** What the history makes of a hand in the log. */
  misreads?(hand: LoggedHand): LoggedHand;
  tamper?(app: INestApplicationContext): void;
}

type Player = Table['players'][number];

/** Has the engine take every player for something that they are not, while it decides certain commands. */
function misjudging(applies: (command: Command) => boolean, belief: Partial<Player>): Plant {
  return {
    breaks: 'no order favours the host',
    tamper(app) {
      const dealer = app.get(Dealer);
      const sound = dealer.decide.bind(dealer);
      dealer.decide = (table, command) => {
        const players = table.players.map((player) => ({ ...player, ...belief }));
        return sound(applies(command) ? { ...table, players } : table, command);
      };
    },
  };
}

/** Fails at once if the statement no longer has that text, instead of leaving a search with nothing to find. */
function replacing(name: string, sound: string, faulty: string) {
  let text: string | undefined;
  return (sql: string) => {
    text ??= declaredStatements().find((each) => each.name === name)?.text;
    assert(text?.includes(sound), `${name} does not say ${sound}`);
    return sql === text ? sql.replace(sound, () => faulty) : sql;
  };
}

export const PLANTS: Record<string, Plant> = {
  // The seats' unique keys would stop some stale writes. The log's would not: it takes the row's new sequence.
  'no-sequence-guard': {
    breaks: 'no move is lost',
    dropsIndexes: ['holdem_seats_one_per_member', 'holdem_seats_one_per_chair', 'holdem_seats_one_rebuy'],
    sql: replacing('tables.advance_table', 'AND action_seq = $2', 'AND $2::integer IS NOT NULL'),
  },

  'no-guard-on-moves': {
    breaks: 'no turn is played twice',
    sql: replacing(
      'tables.advance_table',
      'AND action_seq = $2',
      `AND (action_seq = $2 OR $12::json ->> 'type' = 'act')`,
    ),
  },

  'no-guard-in-batches': {
    breaks: 'no move is lost',
    sql: replacing('tables.advance_tables', 'AND action_seq = step.seq', ''),
  },

  'stale-stacks-in-batches': {
    breaks: 'chips are conserved',
    sql: replacing('tables.advance_tables', 'ARRAY (SELECT id FROM advanced)', '$1'),
  },

  'rewind-unnoticed': { breaks: 'no seen card is played on', dropsRewindWatch: true },

  'lost-stacks-forgotten': {
    breaks: 'every wallet is right',
    sql: replacing(
      'seats.apply_lost_stacks',
      'WHERE id = seat_id AND status',
      'WHERE false AND id = seat_id AND status',
    ),
  },

  'every-failover-a-loss': {
    breaks: 'only a loss voids a hand',
    sql: replacing('rewind.call_roll', 'AND missed_until IS NOT NULL AS misses', 'AS misses'),
  },

  // The key still names its seat, so that nothing shows until money has really moved twice.
  'random-key': {
    breaks: 'chips are conserved',
    transfer: (send, world) => (transfer) =>
      send({ ...transfer, idempotencyKey: `${transfer.idempotencyKey}:${world.chance.hex(8)}` }),
  },

  'timeout-declines': {
    breaks: 'chips are conserved',
    transfer: (send) => async (transfer) => {
      const answer = await send(transfer);
      return answer.outcome === 'unknown' ? { outcome: 'declined', code: 'timeout' } : answer;
    },
  },

  'shared-frame': {
    breaks: 'no card leaks',
    tamper(app) {
      const frames = app.get(TableFrames);
      const sound = frames.piecesOf.bind(frames);
      frames.piecesOf = async (...args) => {
        const { shared, ownOf } = await sound(...args);
        let first: string | undefined;
        return { shared, ownOf: (memberId) => (first ??= ownOf(memberId)) };
      };
    },
  },

  // Where hold'em has its board, Omaha has other people's hole cards.
  'layout-forgotten': { breaks: 'no card leaks', misreads: (hand) => ({ ...hand, variant: undefined }) },

  'outage-unnoticed': {
    breaks: 'the clock is fair',
    sql: replacing('tables.beat', 'WHEN beat_at < $2', 'WHEN beat_at < $2 AND false'),
  },

  'sit-out-at-will': misjudging((command) => command.type === 'host' && command.order.type === 'sitOut', {
    timeoutsInARow: 1,
  }),

  'stakes-unasked': misjudging(({ type }) => type === 'deal', { agreedStakes: null }),

  // Only `--tournaments` can find this one.
  'move-unrecorded': {
    breaks: 'everyone is in one place',
    sql: replacing(
      'tournaments.save_entries',
      'table_id = excluded.table_id, below',
      `table_id = CASE WHEN excluded.status = 'in' THEN coalesce(old.table_id, excluded.table_id) END, below`,
    ),
  },

  'no-settlement-sweep': {
    breaks: 'every seat settles',
    sql: replacing(
      'seats.claim_due_seats',
      'ORDER BY next_attempt_at LIMIT',
      'AND false ORDER BY next_attempt_at LIMIT',
    ),
  },
};
