import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { say } from '../../../language/index.js';
import type { PrivateView } from '../../../protocol/index.js';
import { ChatRefusal } from '../adapter.js';
import { nullIfRefused } from '../shared/json-call.js';
import type { Allowance, ViewPlace, ViewReason, ViewSurface } from '../view-surface.js';
import { Cards } from './cards.js';
import type { GoogleAddress } from './events.js';
import { GoogleChatApi } from './google-chat-api.js';
import { GooglePeople } from './google-people.js';

/** Google allows a space 60 writes a minute, and a project 3,000. The rest is for bursts, cards and answers. */
const WRITES_PER_MINUTE = { space: 40, project: 1600 };
const WRITES_TO_POST_ANEW = 2;

/** A view is a direct message from the app. An edit notifies nobody, so each turn's takes the place of the last. */
@Injectable()
export class GoogleChatViews implements ViewSurface {
  readonly whenRefused = say('platform.googleChat.cannotWrite');
  readonly whereShown = say('platform.handIsInDirectMessages');
  readonly followsEveryMove = false;

  constructor(
    private readonly api: GoogleChatApi,
    private readonly people: GooglePeople,
    private readonly cards: Cards,
  ) {}

  /** Each person's direct messages are a space of their own. */
  allowances({ member, address }: ViewPlace, reason: ViewReason): Allowance[] {
    const writes = reason === 'update' && address !== null ? 1 : WRITES_TO_POST_ANEW;
    return [
      { key: member.id, perMinute: WRITES_PER_MINUTE.space / writes },
      { key: 'project', perMinute: WRITES_PER_MINUTE.project / writes },
    ];
  }

  async show(
    { member, origin, address }: ViewPlace,
    view: PrivateView,
    reason: ViewReason,
    signal: AbortSignal,
  ): Promise<string> {
    const message = this.cards.view(view, (JSON.parse(origin) as GoogleAddress).zone);
    if (reason === 'update' && address !== null) {
      const edited = await this.api.edit(address, message, signal).catch(nullIfRefused);
      if (edited !== null) return address;
    }
    const user = await this.people.userOf(member);
    if (user === undefined) throw new ChatRefusal('This member is not known in Google Chat.');
    const requestId = createHash('sha256')
      .update(JSON.stringify([user, address, view]))
      .digest('hex')
      .slice(0, 32);
    const posted = await this.api.post(await this.api.directSpace(user, signal), message, requestId, signal);
    // The new view is there. An old one that stays does no harm, since its buttons are out of date.
    if (address !== null) await this.api.remove(address, signal).catch(() => undefined);
    return posted.name;
  }
}
