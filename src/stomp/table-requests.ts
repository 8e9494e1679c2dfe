import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Fanout, type Watcher } from '../fanout/index.js';
import { say, verbatim, type Wording } from '../language/index.js';
import {
  DatabaseUnavailable,
  faultsOf,
  invalidField,
  invalidFields,
  ON_HOLD,
  PlayOnHold,
  Problem,
} from '../platform/index.js';
import {
  ActMessage,
  Id,
  SayMessage,
  SeatMessage,
  WatchMessage,
  type Refused,
  type TableVerb,
} from '../protocol/index.js';
import { TablePlay, TableTalk } from '../tables/index.js';
import type { TableAddress } from './authorization/authorization.js';
import { MAX_WATCHED_TABLES } from './limits.js';

const NoFields = z.object({});

/** Translates a SEND into a call on the tables. Whatever the sender got wrong comes back as a refusal. */
@Injectable()
export class TableRequests {
  private readonly watched = new Map<Watcher, Set<string>>();

  constructor(
    private readonly play: TablePlay,
    private readonly talk: TableTalk,
    private readonly fanout: Fanout,
  ) {}

  async carryOut(watcher: Watcher, address: TableAddress, body: Buffer): Promise<Refused | null> {
    const tableId = Id.safeParse(address.tableId).data;
    if (tableId === undefined) return notFound(address.tableId);
    try {
      return await this.route(watcher, tableId, address.verb, body);
    } catch (error) {
      if (error instanceof Problem && error.code === 'invalid_request')
        return refused(tableId, error.code, error.wording);
      if (error instanceof PlayOnHold) return refused(tableId, 'unavailable', ON_HOLD);
      if (!isPassing(error)) throw error;
      return refused(tableId, 'unavailable', say('refusal.tableUnreachable'));
    }
  }

  /** The watcher's connection has ended. */
  forget(watcher: Watcher): void {
    this.watched.delete(watcher);
    this.fanout.drop(watcher);
  }

  private async route(
    watcher: Watcher,
    tableId: string,
    verb: TableVerb,
    body: Buffer,
  ): Promise<Refused | null> {
    switch (verb) {
      case 'act':
        return this.play.act(watcher.member, tableId, parseBody(body, ActMessage));
      case 'seat':
        return this.play.prefer(watcher.member, tableId, parseBody(body, SeatMessage));
      case 'say': {
        const { text, seq } = parseBody(body, SayMessage);
        return this.talk.say(watcher.member, tableId, text, seq);
      }
      case 'watch':
        return this.watch(watcher, tableId, parseBody(body, WatchMessage));
      case 'unwatch':
        parseBody(body, NoFields);
        this.watched.get(watcher)?.delete(tableId);
        this.fanout.unwatch(watcher, tableId);
        return null;
    }
  }

  private async watch(watcher: Watcher, tableId: string, wishes: WatchMessage): Promise<Refused | null> {
    const tableIds = this.watched.get(watcher) ?? new Set();
    if (tableIds.size >= MAX_WATCHED_TABLES && !tableIds.has(tableId)) {
      return refused(
        tableId,
        'too_many_tables',
        say('refusal.watchingTooMany', { tables: MAX_WATCHED_TABLES }),
      );
    }
    if (!(await this.fanout.watch(watcher, tableId, wishes))) return notFound(tableId);
    this.watched.set(watcher, tableIds.add(tableId));
    return null;
  }
}

function parseBody<Message>(body: Buffer, schema: z.ZodType<Message>): Message {
  let json: unknown;
  try {
    json = JSON.parse(body.toString().trim() || '{}');
  } catch {
    throw invalidField('body', verbatim('must be JSON'));
  }
  const { success, data } = schema.safeParse(json);
  if (success) return data;
  throw invalidFields((t) =>
    faultsOf(schema, json, t).map(({ field, message }) => ({ field: field || 'body', message })),
  );
}

/** The database is away, or the table is too busy: the same frame may be sent again. */
function isPassing(error: unknown): boolean {
  return error instanceof DatabaseUnavailable || (error instanceof Problem && error.status === 503);
}

function refused(tableId: string, code: string, wording: Wording): Refused {
  return { tableId, seq: null, code, wording };
}

function notFound(tableId: string): Refused {
  return refused(tableId, 'not_found', say('refusal.noSuchTable'));
}
