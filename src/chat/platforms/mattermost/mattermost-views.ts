import { Injectable } from '@nestjs/common';
import { say } from '../../../language/index.js';
import type { PrivateView } from '../../../protocol/index.js';
import { ChatRefusal } from '../adapter.js';
import { nullIfRefused } from '../shared/json-call.js';
import type { Allowance, ViewPlace, ViewReason, ViewSurface } from '../view-surface.js';
import { MattermostApi } from './mattermost-api.js';
import { MattermostPeople } from './mattermost-people.js';
import { Posts } from './posts.js';

/** Mattermost's rate limit, where it is on, is by default 10 calls a second after a burst of 100. */
export const CALLS_PER_MINUTE = 360;
const CALLS_TO_POST_ANEW = 3;

/** A view is a direct message from the bot. An edit notifies nobody, so each turn's takes the place of the last. */
@Injectable()
export class MattermostViews implements ViewSurface {
  readonly whenRefused = say('platform.mattermost.cannotWrite');
  readonly whereShown = say('platform.handIsInDirectMessages');
  readonly followsEveryMove = true;

  constructor(
    private readonly api: MattermostApi,
    private readonly people: MattermostPeople,
    private readonly posts: Posts,
  ) {}

  allowances({ workspace, address }: ViewPlace, reason: ViewReason): Allowance[] {
    const calls = reason === 'update' && address !== null ? 1 : CALLS_TO_POST_ANEW;
    return [{ key: workspace, perMinute: CALLS_PER_MINUTE / calls }];
  }

  async show(
    { member, address }: ViewPlace,
    view: PrivateView,
    reason: ViewReason,
    signal: AbortSignal,
  ): Promise<string> {
    const reader = await this.people.readerOf(member, signal);
    if (!reader) throw new ChatRefusal('This member is not known in Mattermost.');
    const content = this.posts.view(view, reader);
    if (reason === 'update' && address !== null) {
      const edited = await this.api.edit(address, content, signal).catch(nullIfRefused);
      if (edited !== null) return address;
    }
    // Mattermost's email notification quotes a new post's attachments, so the cards are added by an edit.
    const post = await this.api.post(
      {
        channel_id: await this.api.directChannel(reader.user, signal),
        pending_post_id: [reader.user, view.tableId, address].join(':'),
        message: content.message,
        props: {},
      },
      signal,
    );
    await this.api.edit(post, content, signal);
    // The new view is there. An old one that stays does no harm, since its buttons are out of date.
    if (address !== null) await this.api.remove(address, signal).catch(() => undefined);
    return post;
  }
}
