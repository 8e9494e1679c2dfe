import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Fanout, type Watcher } from '../fanout/index.js';
import { DatabaseUnavailable, ENGLISH, ON_HOLD, PlayOnHold, Problem } from '../platform/index.js';
import {
  ActMessage,
  Id,
  SayMessage,
  SeatMessage,
  WatchMessage,
  type RefusedFrame,
  type TableVerb,
} from '../protocol/index.js';
import { TablePlay, TableTalk } from '../tables/index.js';
import type { TableAddress } from './authorization/authorization.js';
import { MAX_WATCHED_TABLES } from './limits.js';

const NoFields = z.object({});

class BadBody extends Error {}

/** Translates a SEND into a call on the tables. Whatever the sender got wrong comes back as a refusal. */
@Injectable()
export class TableRequests {
  private readonly watched = new Map<Watcher, Set<string>>();

  constructor(
    private readonly play: TablePlay,
    private readonly talk: TableTalk,
    private readonly fanout: Fanout,
  ) {}

  async carryOut(watcher: Watcher, address: TableAddress, body: Buffer): Promise<RefusedFrame | null> {
    const tableId = Id.safeParse(address.tableId).data;
    if (tableId === undefined) return notFound(address.tableId);
    try {
      return await this.route(watcher, tableId, address.verb, body);
    } catch (error) {
      if (error instanceof BadBody) return refused(tableId, 'invalid_request', error.message);
      if (error instanceof PlayOnHold) return refused(tableId, 'unavailable', ON_HOLD(ENGLISH));
      if (!isPassing(error)) throw error;
      return refused(tableId, 'unavailable', 'The table cannot be reached just now. Try again in a moment.');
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
  ): Promise<RefusedFrame | null> {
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

  private async watch(watcher: Watcher, tableId: string, wishes: WatchMessage): Promise<RefusedFrame | null> {
    const tableIds = this.watched.get(watcher) ?? new Set();
    if (tableIds.size >= MAX_WATCHED_TABLES && !tableIds.has(tableId)) {
      return refused(
        tableId,
        'too_many_tables',
        `A connection may watch at most ${MAX_WATCHED_TABLES} tables.`,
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
    throw new BadBody('body: must be JSON');
  }
  const { success, data, error } = schema.safeParse(json);
  if (success) return data;
  throw new BadBody(
    error.issues.map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`).join('; '),
  );
}

/** The database is away, or the table is too busy: the same frame may be sent again. */
function isPassing(error: unknown): boolean {
  return error instanceof DatabaseUnavailable || (error instanceof Problem && error.status === 503);
}

function refused(tableId: string, code: string, message: string): RefusedFrame {
  return { type: 'refused', tableId, seq: null, code, message };
}

function notFound(tableId: string): RefusedFrame {
  return refused(tableId, 'not_found', 'There is no such table.');
}
