import { Injectable } from '@nestjs/common';
import { say } from '../../../language/index.js';
import { Clock } from '../../../platform/index.js';
import type { PrivateView } from '../../../protocol/index.js';
import { Errands } from '../../commands/errands.js';
import { ChatPeople } from '../../workspaces/chat-people.js';
import { ADAPTER_TIMEOUT_MS, ChatRefusal } from '../adapter.js';
import type { Allowance, ViewPlace, ViewReason, ViewSurface } from '../view-surface.js';
import { OwnChats } from './own-chats.js';
import { TEAMS } from './settings.js';
import { TeamsApi, type TeamsAddress } from './teams-api.js';
import { viewMessage } from './view-card.js';

/**
 * A view is a card in the player's own chat with the bot. Teams limits each conversation apart, so there it can follow
 * every move, as ten views in one channel could not. An edit notifies nobody, so each turn is a new card.
 */
@Injectable()
export class TeamsViews implements ViewSurface {
  readonly whenRefused = say('platform.teams.cannotWrite');
  readonly whereShown = say('platform.teams.handIsInChat');
  readonly followsEveryMove = true;

  constructor(
    private readonly api: TeamsApi,
    private readonly chats: OwnChats,
    private readonly people: ChatPeople,
    private readonly errands: Errands,
    private readonly clock: Clock,
  ) {}

  /** A turn takes two calls. A conversation is allowed 8 in 2 s and 60 in 30 s, and a tenant 50 in a second. */
  allowances({ workspace, member }: ViewPlace): Allowance[] {
    return [
      { key: `chat ${member.id}`, perMinute: 48, burstMs: 1500 },
      { key: `${workspace} views`, perMinute: 600, burstMs: 500 },
    ];
  }

  async show(place: ViewPlace, view: PrivateView, reason: ViewReason, signal: AbortSignal): Promise<string> {
    const shown = place.address === null ? undefined : (JSON.parse(place.address) as Required<TeamsAddress>);
    const message = viewMessage(view, this.clock.nowMs());
    if (shown && reason === 'update') {
      try {
        await this.api.update(shown, message, signal);
        return JSON.stringify(shown);
      } catch (error) {
        // The card may be gone, and a new one welcome.
        if (!(error instanceof ChatRefusal)) throw error;
      }
    }
    const userId = await this.people.userIdOf(TEAMS, place.member);
    if (userId === undefined) throw new ChatRefusal('Teams does not know this member.');
    const posted = await this.chats.post(userId, message, signal);
    // One try. A card that stays behind does no harm, since its buttons name a prompt that is over.
    if (shown)
      this.errands.run(
        this.api.remove(shown, AbortSignal.timeout(ADAPTER_TIMEOUT_MS)).catch(() => undefined),
      );
    return JSON.stringify(posted);
  }
}
