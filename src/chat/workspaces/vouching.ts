import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { say } from '../../language/index.js';
import { Database, Log, Problem, statement, type LogFields } from '../../platform/index.js';
import { LATE, within } from '../commands/errands.js';
import type { Profile } from './chat-people.js';
import type { Company } from './workspaces.js';

const NOTE_STANDING = statement<[digest: string, kind: Profile['kind']]>(
  'chat.note_standing',
  `INSERT INTO chat_standings (digest, kind) SELECT $1, $2
   WHERE NOT EXISTS (SELECT FROM chat_standings WHERE digest = $1 AND kind = $2)
   ON CONFLICT (digest) DO UPDATE SET kind = $2`,
);

// A member with no standing was let in before standings were kept.
const LAST_STANDING = statement<
  [digest: string, org: string, platform: string, userId: string],
  Pick<Profile, 'kind'>
>(
  'chat.last_standing',
  `SELECT coalesce((SELECT kind FROM chat_standings WHERE digest = $1), 'colleague') AS kind
   FROM chat_identities JOIN members ON members.id = member_id
   WHERE org = $2 AND platform = $3 AND user_id = $4`,
);

/** A request does not say who is a guest, so nobody is let in whom their platform has never vouched for. */
@Injectable()
export class Vouching {
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', 'A chat platform did not say who someone is');
  }

  /**
   * What the platform says within `waitMs`. Failing that, a member is what it last said to any pod, and for
   * anyone else this throws a `Problem` that asks them to try again.
   */
  async profileOf(
    { platform, org }: Company,
    userId: string,
    asking: Promise<Profile>,
    waitMs: number,
  ): Promise<Profile> {
    const digest = createHash('sha256').update(`${platform}:${userId}`).digest('base64url');
    try {
      const said = await within(waitMs, asking);
      if (said === LATE) throw new Error(`There was no answer within ${waitMs} ms.`);
      await this.database.run(NOTE_STANDING, digest, said.kind);
      return said;
    } catch (error) {
      this.reportFailure({ platform, error });
    }
    const [known] = await this.database.run(LAST_STANDING, digest, org, platform, userId);
    if (known) return { userId, kind: known.kind, name: '' };
    throw new Problem(503, 'unavailable', say('platform.refusal.notVouchedFor'));
  }
}
