import assert from 'node:assert';
import { Injectable } from '@nestjs/common';
import { localeFor, type Locale } from '../../language/index.js';
import {
  Clock,
  Database,
  Ids,
  lookupStatement,
  statement,
  type Lookup,
  type Queryable,
} from '../../platform/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { ERASED_NAME, UNKNOWN_NAME } from '../../protocol/index.js';
import { Directory } from '../directory/directory.js';
import {
  BY_PERSON,
  lockOrganization,
  MEMBER_COLUMNS,
  memberRow,
  type MemberRow,
} from '../members/member-rows.js';
import {
  ADDRESS_COUNTS_FOR_MS,
  cleanEmail,
  cleanName,
  type ChatUser,
  type Person,
} from '../members/member.js';
import { chatDigestOf, digestOf } from '../sessions/secrets.js';
import { noteForChatAccount, noteForMember, onlyInChatWith, signedInWith } from './directory-ids.js';
import { Merges } from './merges.js';

const DAY_MS = 86_400_000;

// Updating on conflict, even to the same name, is what returns the row that a racing pod has just inserted.
const ENSURE = statement<
  [
    id: string,
    org: string,
    subject: string,
    name: string | null,
    fallback: string,
    email: string | null,
    shownAt: Date | null,
  ],
  MemberRow
>(
  'members.ensure',
  `INSERT INTO members (id, org, subject, name, email, email_shown_at) VALUES ($1, $2, $3, coalesce($4, $5), $6, $7)
   ON CONFLICT (org, subject) DO UPDATE SET
     name = CASE members.status WHEN 'erased' THEN members.name ELSE coalesce($4, members.name) END,
     email = CASE members.status WHEN 'erased' THEN NULL ELSE coalesce($6, members.email) END,
     email_shown_at = coalesce($7, members.email_shown_at)
   RETURNING ${MEMBER_COLUMNS}`,
);

const KNOWN = lookupStatement<[org: string, subject: string], MemberRow>(
  'members.known',
  { org: 'text', subject: 'text' },
  `SELECT ${MEMBER_COLUMNS} FROM members WHERE org = wanted.org AND subject = wanted.subject`,
);

const HOLDERS_OF_EMAIL = statement<
  [org: string, email: string, since: Date],
  MemberRow & { platforms: string[] }
>(
  'members.holders_of_email',
  `SELECT ${MEMBER_COLUMNS}, ARRAY(SELECT platform FROM chat_identities WHERE member_id = members.id) AS platforms
   FROM members
   WHERE org = $1 AND status = 'active'
     AND id IN (SELECT id FROM members WHERE org = $1 AND email = $2 AND email_shown_at >= $3
                UNION SELECT member_id FROM chat_identities WHERE email = $2 AND email_shown_at >= $3)`,
);

const TAKE_SUBJECT = statement<[id: string, subject: string]>(
  'members.take_subject',
  'UPDATE members SET built_in_account = subject, subject = $2, linked = true WHERE id = $1',
);

const BY_CHAT_IDENTITY = statement<
  [digest: string],
  MemberRow & {
    userId: string | null;
    chatEmail: string | null;
    chatEmailShownAt: Date | null;
    directoryDigest: string | null;
  }
>(
  'members.by_chat_identity',
  `SELECT ${MEMBER_COLUMNS}, user_id AS "userId", chat_identities.email AS "chatEmail",
          chat_identities.email_shown_at AS "chatEmailShownAt", chat_identities.directory_digest AS "directoryDigest"
   FROM chat_identities JOIN members ON members.id = member_id WHERE digest = $1`,
);

const ADD_FROM_CHAT = statement<[id: string, org: string, subject: string, name: string]>(
  'members.add_from_chat',
  'INSERT INTO members (id, org, subject, name, linked) VALUES ($1, $2, $3, $4, false)',
);

const PUT_CHAT_IDENTITY = statement<
  [
    digest: string,
    memberId: string,
    platform: string,
    userId: string,
    email: string | null,
    shownAt: Date | null,
  ]
>(
  'members.put_chat_identity',
  `INSERT INTO chat_identities (digest, member_id, platform, user_id, email, email_shown_at)
   VALUES ($1, $2, $3, $4, $5, $6)
   ON CONFLICT (digest) DO UPDATE SET user_id = $4, email = coalesce($5, chat_identities.email),
     email_shown_at = coalesce($6, chat_identities.email_shown_at)`,
);

const RENAME = statement<[id: string, name: string]>(
  'members.rename',
  'UPDATE members SET name = $2 WHERE id = $1',
);

const SET_CHAT_LOCALE = statement<[id: string, locale: Locale]>(
  'members.set_chat_locale',
  `UPDATE members SET chat_locale = $2 WHERE id = $1 AND status = 'active'`,
);

/** Finds the member that someone is, by whichever door they come, and makes one if there is none. */
@Injectable()
export class Arrivals {
  private readonly known: Lookup<[org: string, subject: string], MemberRow>;

  constructor(
    private readonly database: Database,
    private readonly merges: Merges,
    private readonly directory: Directory,
    private readonly ids: Ids,
    private readonly clock: Clock,
    private readonly securityLog: SecurityLog,
  ) {
    this.known = KNOWN.on(database);
  }

  async bySignIn(person: Person): Promise<MemberRow> {
    const { org, subject, directoryId } = person;
    const known = await this.known(org, subject);
    if (known && !bringsNews(person, known, this.clock.nowMs())) return known;
    const email = cleanEmail(person.verifiedEmail);
    const hasOnlySubject = email === null && directoryId === undefined;
    if (hasOnlySubject && (known || !(await this.directory.names(org, subject))))
      return this.ensure(this.database, person);

    return this.database.transaction(async (tx) => {
      await lockOrganization(tx, org);
      const [own] = await tx.run(BY_PERSON, org, subject);
      if (own?.status === 'erased') return own;
      const other =
        (await onlyInChatWith(tx, org, directoryId)) ?? (await this.soleHolder(tx, org, email, own));
      const fromChat = other?.linked === false && other.samePersonAs === null ? other : undefined;
      if (fromChat && !own) {
        await tx.run(TAKE_SUBJECT, fromChat.id, subject);
        await this.securityLog.note({ org }, 'link_accounts', { memberId: fromChat.id, via: 'sign_in' }, tx);
      }
      const member = await this.ensure(tx, person);
      await noteForMember(tx, member.id, directoryId);
      if (fromChat && own) await this.merges.join(tx, fromChat.id, own.id);
      await this.directory.apply(tx, member.id);
      return memberRow(tx, member.id);
    });
  }

  async byChat(user: ChatUser): Promise<MemberRow> {
    const row = await this.findOrAddFromChat(user);
    return this.noteLocale(row, user.locale ? [user.locale] : []);
  }

  /** If we speak none of `tags` it is English, and if there are none it stays as it is. */
  async noteLocale<Known extends Pick<MemberRow, 'id' | 'status' | 'chatLocale'>>(
    member: Known,
    tags: readonly string[],
  ): Promise<Known> {
    const chatLocale = localeFor(null, tags);
    if (tags.length === 0 || chatLocale === member.chatLocale || member.status !== 'active') return member;
    await this.database.run(SET_CHAT_LOCALE, member.id, chatLocale);
    return { ...member, chatLocale };
  }

  private async findOrAddFromChat(user: ChatUser): Promise<MemberRow> {
    const { org, platform, userId, directoryId } = user;
    const digest = chatDigestOf(user);
    const [name, email] = [cleanName(user.name), cleanEmail(user.verifiedEmail)];
    const [seen] = await this.database.run(BY_CHAT_IDENTITY, digest);
    const sameIdentity =
      seen?.userId === userId && !isNews(email, seen.chatEmail, seen.chatEmailShownAt, this.clock.nowMs());
    if (sameIdentity && seen.samePersonAs === null && !takesChatName(seen, name)) {
      const noted = directoryId === undefined || seen.directoryDigest === digestOf(directoryId);
      if (noted && (seen.linked || !(await signedInWith(this.database, org, directoryId)))) return seen;
    }

    return this.database.transaction(async (tx) => {
      await lockOrganization(tx, org);
      const [own] = await tx.run(BY_CHAT_IDENTITY, digest);
      if (own?.status === 'erased') return own;
      const signedIn = own?.linked ? undefined : await signedInWith(tx, org, directoryId);
      // Someone who is shut out cannot be joined, and must not play on as the chat's member.
      if (signedIn && signedIn.status !== 'active') return signedIn;
      const holder = await this.soleHolder(tx, org, email, own);
      // A second account on one platform with the same address is a successor, not the same person.
      const other = signedIn ?? (holder?.platforms.includes(platform) ? undefined : holder);
      const member = own ?? other ?? (await this.addFromChat(tx, org));
      await tx.run(PUT_CHAT_IDENTITY, digest, member.id, platform, userId, email, this.shownAt(email));
      if (!own && other)
        await this.securityLog.note({ org }, 'link_accounts', { memberId: other.id, via: platform }, tx);
      await noteForChatAccount(tx, digest, directoryId);
      if (takesChatName(member, name)) await tx.run(RENAME, member.id, name);
      const survivorId = own?.samePersonAs ?? other?.samePersonAs ?? other?.id;
      if (own && survivorId !== undefined) await this.merges.join(tx, own.id, survivorId);
      await this.directory.apply(tx, member.id);
      const [now] = await tx.run(BY_CHAT_IDENTITY, digest);
      assert(now);
      return now;
    });
  }

  private shownAt(email: string | null): Date | null {
    return email === null ? null : new Date(this.clock.nowMs());
  }

  /** The one other active member who has shown this address lately. If several have, it proves nothing. */
  private async soleHolder(
    tx: Queryable,
    org: string,
    email: string | null,
    own: MemberRow | undefined,
  ): Promise<(MemberRow & { platforms: string[] }) | undefined> {
    if (email === null || (own && own.status !== 'active')) return undefined;
    const since = new Date(this.clock.nowMs() - ADDRESS_COUNTS_FOR_MS);
    const others = (await tx.run(HOLDERS_OF_EMAIL, org, email, since)).filter(({ id }) => id !== own?.id);
    return others.length === 1 ? others[0] : undefined;
  }

  private async ensure(
    db: Queryable,
    { org, subject, name = '', verifiedEmail }: Person,
  ): Promise<MemberRow> {
    const fallback = cleanName(subject) || UNKNOWN_NAME;
    const email = cleanEmail(verifiedEmail);
    const [row] = await db.run(
      ENSURE,
      this.ids.uuid(),
      org,
      subject,
      cleanName(name) || null,
      fallback,
      email,
      this.shownAt(email),
    );
    assert(row);
    return row;
  }

  private async addFromChat(tx: Queryable, org: string): Promise<MemberRow> {
    const id = this.ids.uuid();
    // The subject outlives an erasure, so it says nothing of who they are in chat.
    await tx.run(ADD_FROM_CHAT, id, org, `chat:${id}`, UNKNOWN_NAME);
    return memberRow(tx, id);
  }
}

/** Whether a sign-in says anything that should be stored. */
export function bringsNews(person: Person, row: MemberRow, nowMs: number): boolean {
  if (row.status === 'erased') return false;
  // Only a company sign-in has one, and those are rare.
  if (person.directoryId !== undefined) return true;
  const [name, email] = [cleanName(person.name ?? ''), cleanEmail(person.verifiedEmail)];
  return (name !== '' && name !== row.name) || isNews(email, row.email, row.emailShownAt, nowMs);
}

/** The same address again is noted once a day, so that most arrivals write nothing. */
function isNews(email: string | null, stored: string | null, shownAt: Date | null, nowMs: number): boolean {
  return email !== null && (email !== stored || nowMs - (shownAt?.getTime() ?? 0) > DAY_MS);
}

/** The company's name for someone outranks the one that they chose in chat. */
function takesChatName(row: MemberRow, name: string): boolean {
  const replaceable = !row.linked || row.name === row.subject || row.name === ERASED_NAME;
  return replaceable && name !== '' && name !== row.name;
}
