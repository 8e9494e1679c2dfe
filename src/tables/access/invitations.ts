import { Injectable } from '@nestjs/common';
import { Members, type Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { LimitStore } from '../../limits/index.js';
import { Problem } from '../../platform/index.js';
import type { StoredTable } from '../writing/commit.js';
import { GuestLists } from './guest-lists.js';
import { TableAccess } from './table-access.js';

export interface Invitation {
  inviter: Member;
  table: StoredTable;
  memberIds: string[];
}

/** Whoever may see a table may invite anyone in the organization. */
@Injectable()
export class Invitations {
  private readonly listeners: ((invitation: Invitation) => void)[] = [];

  constructor(
    private readonly access: TableAccess,
    private readonly members: Members,
    private readonly limits: LimitStore,
    private readonly lists: GuestLists,
  ) {}

  onInvitation(listener: (invitation: Invitation) => void): void {
    this.listeners.push(listener);
  }

  /** Gives those of them whom the host has shut out, which is no secret at the table. */
  async invite(inviter: Member, tableId: string, wantedIds: string[]): Promise<string[]> {
    const table = await this.access.require(inviter, tableId);
    if (table.table.playing) return this.invite(inviter, table.table.playing.tournamentId, wantedIds);
    const colleagues = await this.members.inOrganization(inviter.org, wantedIds);
    const stranger = wantedIds.find((id) => !colleagues.includes(id));
    if (stranger !== undefined) {
      throw new Problem(
        400,
        'unknown_member',
        say('refusal.strangerInField', { field: 'memberIds', id: stranger }),
      );
    }
    // Those on a break are passed over in silence, since their reason is their own.
    const unwilling = await this.limits.onBreak(colleagues);
    const willing = colleagues.filter((id) => !unwilling.includes(id));
    const shutOut = await this.access.invite(inviter, tableId, colleagues, willing);
    await this.lists.noteAsked(tableId, colleagues);
    const memberIds = willing.filter((id) => !shutOut.includes(id));
    for (const listener of this.listeners) listener({ inviter, table, memberIds });
    return shutOut;
  }
}
