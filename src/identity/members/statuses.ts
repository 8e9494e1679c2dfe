import assert from 'node:assert';
import { Injectable } from '@nestjs/common';
import { Clock, Ids, statement, type Queryable } from '../../platform/index.js';
import { ERASED_NAME } from '../../protocol/index.js';
import { Revocations } from '../sessions/revocations.js';
import { footprintOf, retrace, type Footprint } from '../withdrawals/footprints.js';
import { Withdrawals, type NoteWithdrawal } from '../withdrawals/withdrawals.js';
import { lockOrganization, memberRow, type MemberRow } from './member-rows.js';

const SIGN_OUT_EVERYWHERE = `
  links AS (DELETE FROM sign_in_links WHERE member_id = ANY (ids_of_person($1))),
  ended AS (DELETE FROM sessions WHERE member_id = ANY (ids_of_person($1)))`;

type StatusChange = [id: string, at: Date];

export const DEACTIVATE = statement<StatusChange>(
  'members.deactivate',
  `WITH ${SIGN_OUT_EVERYWHERE}
   UPDATE members SET status = 'deactivated', status_changed_at = $2
   WHERE id = ANY (ids_of_person($1)) AND status = 'active'`,
);

export const REACTIVATE = statement<StatusChange>(
  'members.reactivate',
  `UPDATE members SET status = 'active', status_changed_at = $2, may_return = false
   WHERE id = ANY (ids_of_person($1)) AND status IN ('deactivated', 'erased')`,
);

const ERASE = statement<StatusChange>(
  'members.erase',
  `WITH ${SIGN_OUT_EVERYWHERE},
     identities AS (UPDATE chat_identities SET user_id = NULL, email = NULL WHERE member_id = ANY (ids_of_person($1)))
   UPDATE members SET name = '${ERASED_NAME}', email = NULL, language = NULL, chat_locale = NULL, status_changed_at = $2,
                      status = CASE status WHEN 'merged' THEN status ELSE 'erased' END
   WHERE id = ANY (ids_of_person($1))`,
);

/** Erases what another module has of a member. */
type EraseRest = (tx: Queryable, memberId: string) => Promise<void>;

type Step = (tx: Queryable, person: Footprint) => Promise<void>;

/** Asked once the organization is locked. */
type Check = (tx: Queryable, member: MemberRow) => Promise<boolean>;

interface Standing {
  person: Footprint;
  active: boolean;
}

/** Shuts people out and lets them back in, so that it lasts through a restore. It does not touch their seats. */
@Injectable()
export class Statuses {
  private readonly noteStanding: NoteWithdrawal<Standing>;
  private finishErasure: Step | undefined;

  constructor(
    private readonly withdrawals: Withdrawals,
    private readonly revocations: Revocations,
    private readonly clock: Clock,
    private readonly ids: Ids,
  ) {
    // Someone who was let back in had been signed out first.
    this.noteStanding = withdrawals.define('standing', async (tx, { fact: { person, active } }) => {
      for (const { id } of await retrace(tx, person, ids)) {
        await this.apply(tx, DEACTIVATE, id);
        if (active) await this.apply(tx, REACTIVATE, id);
      }
    });
  }

  /** Shuts them out of this pod at once, and of the others within seconds. */
  deactivate(id: string): Promise<void> {
    return this.change(DEACTIVATE, id);
  }

  /** Also lets an erased member back in, whose name then returns with their next sign-in. */
  reactivate(id: string): Promise<void> {
    return this.change(REACTIVATE, id);
  }

  /** Deactivates them, and forgets all but their id and subject. */
  erase(id: string, goesAhead?: Check): Promise<void> {
    assert(this.finishErasure, 'nobody can be erased in an app that does not know all that they have');
    return this.change(ERASE, id, this.finishErasure, goesAhead);
  }

  /** For a sweep, which may race an admin's reactivation or another pod. `also` runs only if they are erased. */
  eraseIfDeactivated(id: string, also: (tx: Queryable) => Promise<void>): Promise<void> {
    return this.erase(id, async (tx, { status }) => {
      if (status === 'deactivated') await also(tx);
      return status === 'deactivated';
    });
  }

  /** `people` says how the rest is erased, in the same transaction. */
  onErase(eraseRest: EraseRest): void {
    const note = this.withdrawals.define<Footprint>('erasure', async (tx, { fact }) => {
      for (const { id } of await retrace(tx, fact, this.ids)) {
        await this.apply(tx, ERASE, id);
        await eraseRest(tx, id);
      }
    });
    this.finishErasure = async (tx, person) => {
      await eraseRest(tx, person.ids[0]);
      await note(tx, person.ids[0], person);
    };
  }

  private async change(change: typeof DEACTIVATE, id: string, then?: Step, goesAhead?: Check): Promise<void> {
    await this.withdrawals.transaction(async (tx) => {
      await lockOrganization(tx, (await memberRow(tx, id)).org);
      if (goesAhead && !(await goesAhead(tx, await memberRow(tx, id)))) return;
      await this.apply(tx, change, id);
      const person = await footprintOf(tx, id);
      await then?.(tx, person);
      await this.noteStanding(tx, person.ids[0], { person, active: change === REACTIVATE });
    });
    await this.revocations.poll();
  }

  private async apply(tx: Queryable, change: typeof DEACTIVATE, id: string): Promise<void> {
    await tx.run(change, id, new Date(this.clock.nowMs()));
  }
}
