import assert from 'node:assert';
import { Injectable } from '@nestjs/common';
import { say } from '../../../../language/index.js';
import type { PrivateView } from '../../../../protocol/index.js';
import { Errands } from '../../../commands/errands.js';
import { ChatPeople } from '../../../workspaces/chat-people.js';
import { ADAPTER_TIMEOUT_MS } from '../../adapter.js';
import type { Allowance, ViewPlace, ViewReason, ViewSurface } from '../../view-surface.js';
import { EDITS_PER_MINUTE, POSTS, SlackAllowances } from '../allowances.js';
import { SLACK } from '../settings.js';
import { refusalOf, SlackApi, SlackRefusal } from '../slack-api.js';
import { viewMessage, type ViewMessage } from './view-blocks.js';
import { ViewUrls, type MessageAddress } from './view-urls.js';

/** Slack's ways of saying that it is this person who may not be written to. */
const UNREACHABLE = new Set([
  'channel_not_found',
  'messages_tab_disabled',
  'restricted_action',
  'user_disabled',
  'user_not_found',
  'user_not_visible',
]);

/**
 * A view is a direct message. Edits are Slack's scarcest call and notify nobody, so each turn is a new message that
 * takes the place of the last, and what follows it goes through the `response_url` of the player's own press.
 */
@Injectable()
export class SlackViews implements ViewSurface {
  readonly whenRefused = say('platform.slack.cannotWrite');
  readonly whereShown = say('platform.handIsInDirectMessages');
  readonly followsEveryMove = false;

  constructor(
    private readonly api: SlackApi,
    private readonly urls: ViewUrls,
    private readonly budgets: SlackAllowances,
    private readonly people: ChatPeople,
    private readonly errands: Errands,
  ) {}

  async allowances({ workspace, address }: ViewPlace, reason: ViewReason): Promise<Allowance[]> {
    if (reason !== 'update' || address === null) return [POSTS];
    const isFree = await this.urls.canChange(JSON.parse(address) as MessageAddress);
    return isFree ? [] : [{ key: workspace, perMinute: EDITS_PER_MINUTE }];
  }

  async show(place: ViewPlace, view: PrivateView, reason: ViewReason, signal: AbortSignal): Promise<string> {
    const { workspace, address } = place;
    const shown = address === null ? undefined : (JSON.parse(address) as MessageAddress);
    const message = viewMessage(view);
    if (shown && reason === 'update' && (await this.change(shown, message, signal)))
      return JSON.stringify(shown);
    const posted = await this.post(place, message, signal);
    if (shown) this.errands.run(this.remove(workspace, shown));
    return JSON.stringify(posted);
  }

  private async post(place: ViewPlace, message: ViewMessage, signal: AbortSignal): Promise<MessageAddress> {
    const user = await this.people.userIdOf(SLACK, place.member);
    if (user === undefined) throw new SlackRefusal('user_not_found');
    const { channel, ts } = await this.api
      .call(signal, (slack) => slack.chat.postMessage({ channel: user, ...message, unfurl_links: false }))
      .catch((error: unknown) => {
        const { code } = refusalOf(error);
        // Any other cause, such as a revoked token, is one that an admin can mend.
        throw UNREACHABLE.has(code) ? error : new Error(`Slack answered ${code}.`);
      });
    assert(channel && ts, 'chat.postMessage did not say where the message is');
    return { channel, ts };
  }

  /** False if the message can no longer be changed. */
  private async change(shown: MessageAddress, message: ViewMessage, signal: AbortSignal): Promise<boolean> {
    const url = await this.urls.take(shown, 'change');
    if (url !== undefined) {
      if (await this.respond(url, { ...message, replace_original: true }, signal)) return true;
      await this.urls.forget(shown);
      throw new Error('Slack refused a response_url, so the next try takes an edit.');
    }
    const edited = await this.api
      .call(signal, (slack) => slack.chat.update({ ...shown, ...message }))
      .catch(refusalOf);
    return !(edited instanceof SlackRefusal);
  }

  /** One try. A view that stays behind does no harm, since its buttons name a prompt that is over. */
  private async remove(workspace: string, shown: MessageAddress): Promise<void> {
    const signal = AbortSignal.timeout(ADAPTER_TIMEOUT_MS);
    if (await this.respond(await this.urls.take(shown, 'remove'), { delete_original: true }, signal)) return;
    await this.budgets
      .spending(workspace, 'removals', () =>
        this.api.call(signal, (slack) => slack.chat.delete({ ...shown })),
      )
      .catch(() => undefined);
  }

  private async respond(url: string | undefined, body: object, signal: AbortSignal): Promise<boolean> {
    return url !== undefined && !(await this.api.respond(url, body, signal).catch(refusalOf));
  }
}
