import { Injectable } from '@nestjs/common';
import { isHost } from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { localeFor, say, type Language, type Locale } from '../../language/index.js';
import { Database, Problem, statement } from '../../platform/index.js';
import { TableAccess } from '../access/table-access.js';
import { gameIdOf } from '../writing/commit.js';

const LOCALES = statement<[ids: string[]], { id: string; locale: Locale }>(
  'tables.locales',
  'SELECT id, locale FROM holdem_tables WHERE id = ANY ($1::uuid[]) AND locale IS NOT NULL',
);

const SET_LOCALE = statement<[id: string, locale: Locale], object>(
  'tables.set_locale',
  'UPDATE holdem_tables SET locale = $2 WHERE id = $1 AND closed_at IS NULL RETURNING id',
);

// In the order in which `TableStore.hold` takes them.
const FOLLOW_LEAGUE = statement<[leagueId: string], { id: string }>(
  'tables.follow_league_locale',
  `UPDATE holdem_tables SET locale = (SELECT locale FROM holdem_leagues WHERE id = $1)
   WHERE id IN (SELECT id FROM holdem_tables WHERE league_id = $1 AND closed_at IS NULL ORDER BY id FOR NO KEY UPDATE)
   RETURNING id`,
);

/** A request's `language`, with the languages that its sender's browser accepts. */
export interface LanguageWish {
  language?: Language | undefined;
  accepted?: readonly string[];
}

/** The language that is asked for, or else the host's own. Their region comes with it, for numbers and lists. */
export function sharedLocaleOf(host: Member, { language, accepted = [] }: LanguageWish): Locale {
  return localeFor(language ?? host.language, [...accepted, host.chatLocale]);
}

/** The language in which a game's conversation is told of it. No rule depends on it, so it is no part of the state. */
@Injectable()
export class TableLanguages {
  private readonly listeners: ((tableId: string) => void)[] = [];

  constructor(
    private readonly db: Database,
    private readonly access: TableAccess,
  ) {}

  /** Hears of the changes made on this pod. */
  onChange(listener: (tableId: string) => void): void {
    this.listeners.push(listener);
  }

  async of(gameIds: string[]): Promise<(gameId: string) => Locale> {
    const locales = new Map((await this.db.run(LOCALES, gameIds)).map(({ id, locale }) => [id, locale]));
    return (gameId) => locales.get(gameId) ?? 'en';
  }

  async seenBy(member: Member, tableId: string): Promise<Locale> {
    const gameId = gameIdOf(await this.access.requireToWatch(member, tableId));
    return (await this.of([gameId]))(gameId);
  }

  async change(member: Member, tableId: string, wish: LanguageWish): Promise<void> {
    const stored = await this.access.require(member, tableId);
    const { id, table } = stored.table.playing ? await this.access.require(member, gameIdOf(stored)) : stored;
    if (!isHost(table, member.id)) throw new Problem(403, 'not_host', say('card.language.onlyHost'));
    if ((await this.db.run(SET_LOCALE, id, sharedLocaleOf(member, wish))).length === 0)
      throw new Problem(409, 'table_closed', say('card.standing.closed'));
    this.tell(id);
  }

  /** Gives a league's open games the language that it has now. */
  async followLeague(leagueId: string): Promise<void> {
    for (const { id } of await this.db.run(FOLLOW_LEAGUE, leagueId)) this.tell(id);
  }

  private tell(tableId: string): void {
    for (const listener of this.listeners) listener(tableId);
  }
}
