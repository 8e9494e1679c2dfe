import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { say, type Language } from '../../language/index.js';
import { Clock, Database, Gate, Problem, Settings, statement, Ticker } from '../../platform/index.js';
import { Id, type PeopleList, type PeopleQuery } from '../../protocol/index.js';
import { Arrivals, bringsNews } from '../linking/arrivals.js';
import { Revocations } from '../sessions/revocations.js';
import { LostPeriods } from '../withdrawals/lost-periods.js';
import { BY_IDS, type MemberRow } from './member-rows.js';
import { listMembers, searchMembers } from './member-search.js';
import { type ChatUser, type Member, type Person } from './member.js';
import { NameCache } from './name-cache.js';
import { Statuses } from './statuses.js';

const CHAT_IDENTITIES = statement<[memberId: string], { platform: string; userId: string }>(
  'members.chat_identities',
  `SELECT platform, user_id AS "userId" FROM chat_identities
   WHERE member_id = $1 AND user_id IS NOT NULL ORDER BY platform, user_id`,
);

// The date has every pod forget what it has cached of them.
const CHOOSE_LANGUAGE = statement<[memberId: string, language: Language | null, at: Date]>(
  'members.choose_language',
  `UPDATE members SET language = $2, status_changed_at = $3
   WHERE id = ANY (ids_of_person($1)) AND status = 'active'`,
);

const MAX_CACHED = 50_000;

/** How long a pod may go on using a name that was changed on another. */
const CACHE_TTL_MS = 30_000;

export function deactivated(status: 401 | 403): Problem {
  return new Problem(status, 'deactivated', say('common.deactivated'));
}

@Injectable()
export class Members {
  private readonly idByPerson = new LRUCache<string, string>({ max: MAX_CACHED });
  private readonly rowById = new LRUCache<string, MemberRow>({
    max: MAX_CACHED,
    ttl: CACHE_TTL_MS,
  });
  private readonly nameCache: NameCache;

  constructor(
    private readonly database: Database,
    private readonly arrivals: Arrivals,
    private readonly statuses: Statuses,
    private readonly lostPeriods: LostPeriods,
    private readonly settings: Settings,
    private readonly clock: Clock,
    revocations: Revocations,
    gate: Gate,
    ticker: Ticker,
  ) {
    this.nameCache = new NameCache(database, { max: MAX_CACHED, ttlMs: CACHE_TTL_MS });
    revocations.listen(({ key }) => {
      this.rowById.delete(key);
      this.nameCache.forget(key);
    });
    ticker.every('drop old rows of members', CACHE_TTL_MS, () => {
      this.rowById.purgeStale();
      return Promise.resolve();
    });
    // A database that has gone back in time may never have had them.
    gate.onChange(() => {
      if (gate.isShut) return;
      this.rowById.clear();
      this.nameCache.clear();
    });
  }

  /** Finds the member, whatever their status, or creates them. A name replaces the one that they had. */
  async ensure(person: Person): Promise<Member> {
    await this.lostPeriods.requireCaughtUp();
    const key = JSON.stringify([person.org, person.subject]);
    const cached = this.rowById.get(this.idByPerson.get(key) ?? '');
    if (cached && !bringsNews(person, cached, this.clock.nowMs())) return this.memberOf(cached);
    const row = await this.arrivals.bySignIn(person);
    this.idByPerson.set(key, row.id);
    this.remember(row);
    return this.memberOf(row);
  }

  /**
   * The member that a chat user is, made on first sight. Throws a 403 `Problem`, with the code `deactivated`
   * and a `detail` that is fit to show, for one who is deactivated or erased.
   */
  async fromChat(user: ChatUser): Promise<Member> {
    await this.lostPeriods.requireCaughtUp();
    const row = await this.arrivals.byChat(user);
    this.remember(row);
    if (row.status !== 'active') throw deactivated(403);
    return this.memberOf(row);
  }

  /** For a chat whose people come with tokens. `tags` are their languages there, the most wanted first. */
  async withChatLocale(member: Member, tags: readonly string[]): Promise<Member> {
    const named = tags.filter((tag) => tag !== '*');
    const noted = await this.arrivals.noteLocale(member, named);
    if (noted !== member) this.rowById.delete(member.id);
    return noted;
  }

  /** Right after `ensure` it needs no query. */
  async groupRolesOf(id: string): Promise<Member['roles']> {
    return (this.rowById.get(id) ?? (await this.load([id]))[0])?.groupRoles ?? [];
  }

  chatIdentitiesOf(memberId: string): Promise<{ platform: string; userId: string }[]> {
    return this.database.run(CHAT_IDENTITIES, memberId);
  }

  /** Whatever their status. */
  async byId(id: string): Promise<Member | undefined> {
    return (await this.byIds([id]))[0];
  }

  async byIds(ids: readonly string[]): Promise<Member[]> {
    return (await this.load(ids)).map((row) => this.memberOf(row));
  }

  /** Those of `ids` that are active members of `org`. */
  async inOrganization(org: string, ids: readonly string[]): Promise<string[]> {
    return (await this.load(ids))
      .filter((row) => row.org === org && row.status === 'active')
      .map(({ id }) => id);
  }

  /** The first few active members of `org` whose name holds `text`, whatever the case and the accents. */
  async search(org: string, text: string): Promise<Member[]> {
    const rows = await searchMembers(this.database, org, text);
    return rows.map((row) => this.memberOf(row));
  }

  async list(org: string, query: PeopleQuery): Promise<PeopleList> {
    const { rows, next } = await listMembers(this.database, org, query);
    const people = rows.map((row) => {
      const { id, name, subject, status } = this.memberOf(row);
      return { memberId: id, name, subject, status, email: row.address };
    });
    return { people, next };
  }

  /** Looks up the names for one frame, usually without a query. While the database is away, old ones will do. */
  names(ids: readonly string[]): Promise<(id: string) => string> {
    return this.nameCache.of(ids);
  }

  /** Null goes back to following their browser and their chat platform. Other pods hear of it within seconds. */
  async chooseLanguage(id: string, language: Language | null): Promise<void> {
    await this.database.run(CHOOSE_LANGUAGE, id, language, new Date(this.clock.nowMs()));
    this.rowById.delete(id);
  }

  deactivate(id: string): Promise<void> {
    return this.statuses.deactivate(id);
  }

  reactivate(id: string): Promise<void> {
    return this.statuses.reactivate(id);
  }

  erase(id: string): Promise<void> {
    return this.statuses.erase(id);
  }

  memberOf({
    id,
    org,
    subject,
    builtInAccount,
    name,
    linked,
    status,
    language,
    chatLocale,
  }: MemberRow): Member {
    const walletSubject = this.settings.walletUrl === undefined ? (builtInAccount ?? subject) : subject;
    return { id, org, subject: walletSubject, name, linked, status, roles: [], language, chatLocale };
  }

  private remember(row: MemberRow): void {
    this.rowById.set(row.id, row);
    this.nameCache.note(row.id, row.name);
  }

  private async load(ids: readonly string[]): Promise<MemberRow[]> {
    const wellFormed = ids.filter((id) => Id.safeParse(id).success);
    return wellFormed.length === 0 ? [] : this.database.run(BY_IDS, wellFormed);
  }
}
