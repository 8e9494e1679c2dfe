import { Injectable, type OnModuleInit } from '@nestjs/common';
import { isBot, memberIdsOf } from '../../engine/index.js';
import { Invitations, TableAccess, TableFeed, type Commit, type Invitation } from '../../tables/index.js';
import { Errands } from '../commands/errands.js';
import { DirectMessages } from './direct-messages.js';
import {
  cancellationOf,
  invitationOf,
  moveOf,
  offerOf,
  reminderOf,
  slowTurnOf,
  startOf,
  type Draft,
} from './texts.js';

/** Tells people in chat of an invitation, a start that is near, moved, called off or has come, a chair that has come free, and a slow turn that is running out. */
@Injectable()
export class Announcements implements OnModuleInit {
  constructor(
    private readonly invitations: Invitations,
    private readonly feed: TableFeed,
    private readonly directMessages: DirectMessages,
    private readonly errands: Errands,
    private readonly access: TableAccess,
  ) {}

  onModuleInit(): void {
    this.invitations.onInvitation((invitation) => this.invite(invitation));
    this.feed.onCommit((commit) => this.notice(commit));
  }

  private invite({ inviter, table: { id, conversationId, table }, memberIds }: Invitation): void {
    this.directMessages.sendToEach(
      memberIds.filter((memberId) => memberId !== inviter.id),
      { conversationId, message: invitationOf(id, table, inviter.name) },
    );
  }

  private notice(commit: Commit): void {
    const { id, conversationId, table, events, command } = commit;
    // Its people may be thousands, and are left to `TournamentNotices`.
    if (table.field) return;
    for (const event of events) {
      if (event.type === 'chairOffered') {
        const { memberId, until } = event;
        const urgentUntilMs = table.rules.slow ? undefined : until;
        this.directMessages.send({
          memberId,
          conversationId,
          message: offerOf(id, table, until),
          urgentUntilMs,
        });
      }
      if (event.type === 'turnReminder')
        this.directMessages.send({
          memberId: event.memberId,
          conversationId,
          message: slowTurnOf(id, table, true),
        });
      if (event.type === 'startReminder')
        this.errands.run(this.tellEveryone(commit, reminderOf(id, table, event.startsAt - command.atMs)));
      if (event.type === 'rescheduled' && event.startMoved)
        this.errands.run(this.tellEveryone(commit, moveOf(id, table)));
      if (event.type === 'gameCancelled') this.errands.run(this.tellEveryone(commit, cancellationOf(table)));
      if (event.type === 'tournamentStarted') {
        const people = table.players.flatMap(({ memberId, seatId }) => (seatId === null ? [] : memberId));
        this.directMessages.sendToEach(people, { conversationId, message: startOf(id, table) });
      }
    }
  }

  /** Also those whom the commit has cashed out, but not whoever made it. */
  private async tellEveryone(commit: Commit, message: Draft): Promise<void> {
    const { id, conversationId, table, events, command } = commit;
    const left = events.flatMap((event) =>
      event.type === 'seatLeft' && !isBot(event.memberId) ? event.memberId : [],
    );
    const people = new Set([...memberIdsOf(table), ...left, ...(await this.access.admittedTo(id))]);
    if ('by' in command && command.by) people.delete(command.by);
    this.directMessages.sendToEach([...people], { conversationId, message });
  }
}
