import { Injectable } from '@nestjs/common';
import { claimOf } from '../../engine/index.js';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { say, type Words } from '../../language/index.js';
import { Clock, Problem } from '../../platform/index.js';
import {
  MAX_CHIPS,
  readChips,
  sayAmbiguousAmount,
  type ActMessage,
  type PrivateReply,
  type Refused,
  type ViewButton,
} from '../../protocol/index.js';
import { BuyIns } from '../../seats/index.js';
import { gameIdOf, TableAccess, TablePlay } from '../../tables/index.js';
import { reply } from '../commands/replies.js';
import type { ViewPress } from '../platforms/view-surface.js';
import { orderOf, type Order } from './button-values.js';
import { LiveViews } from './live-views.js';
import type { ViewKey, Whereabouts } from './store/stored-view.js';
import { ViewStore } from './store/view-store.js';
import { Surfaces } from './surfaces.js';
import { openButton } from './view/controls.js';

/** How long an answer waits to hear whether the platform takes a view that was asked for. */
const WAIT_FOR_VIEW_MS = 3000;
/** A view that has not set out by then is waiting for the allowance. */
const WAIT_FOR_SENDING_MS = 1000;

export function turnIsOver(): Problem {
  return new Problem(409, 'stale', say('play.refused.turnOver'));
}

export function onTheFelt(t: Words, text: string, tableId: string, button: 'join' | 'watch'): PrivateReply {
  return reply(text, [{ tableId, label: t('play.link.browser'), button }]);
}

/** Carries out what a player presses in their private view, or among a reply's `buttons`, the same on every platform. */
@Injectable()
export class ChatPlay {
  constructor(
    private readonly surfaces: Surfaces,
    private readonly store: ViewStore,
    private readonly views: LiveViews,
    private readonly access: TableAccess,
    private readonly play: TablePlay,
    private readonly buyIns: BuyIns,
    private readonly clock: Clock,
  ) {}

  /**
   * Gives words for the presser alone, which hold no card, or null when their view says it all. The view itself
   * follows through the adapter's `views.show`. A refusal is thrown as a `Problem`. It may take a few seconds.
   */
  async press(press: ViewPress): Promise<PrivateReply | null> {
    const { member } = press;
    const order = orderOf(press.value);
    if (!order) throw new Problem(400, 'unknown_button', say('play.refused.unknownButton'));
    if (order.memberId !== member.id)
      throw new Problem(403, 'not_your_button', say('play.refused.othersButton'));
    const key = { memberId: member.id, gameId: gameIdOf(await this.access.require(member, order.tableId)) };
    if (order.type === 'open' || !(await this.surfaces.openTo(member.org, press.platform)))
      return (await this.open(member, key, press)).answer;
    try {
      await this.carryOut(member, key, order, press.amount);
    } catch (error) {
      await this.redraw(key);
      throw error;
    }
    return null;
  }

  /** The button that an answer about a game may add, if hands can be played on this platform. */
  async offer(platform: string, member: Member, tableId: string): Promise<{ buttons?: ViewButton[] }> {
    return (await this.surfaces.openTo(member.org, platform))
      ? { buttons: [openButton(chatWordsFor(member), member.id, tableId)] }
      : {};
  }

  /** Has the view sent to this place from now on. Unless it is `coming`, the answer says what to do instead. */
  async open(
    member: Member,
    key: ViewKey,
    where: Whereabouts,
  ): Promise<{ coming: boolean; answer: PrivateReply | null }> {
    const { org } = member;
    const t = chatWordsFor(member);
    const surface = await this.surfaces.openTo(org, where.platform);
    if (!surface) {
      const why = t((await this.surfaces.allows(org)) ? 'play.cannotShowHands' : 'play.turnedOff');
      return { coming: false, answer: onTheFelt(t, why, key.gameId, 'join') };
    }
    await this.store.ask(key, where);
    await this.views.showSoon(key);
    if (await this.isRefused(key))
      return { coming: false, answer: onTheFelt(t, surface.whenRefused(t), key.gameId, 'join') };
    return {
      coming: true,
      answer: surface.whereShown ? reply(surface.whereShown(t)) : null,
    };
  }

  async redraw(key: ViewKey, state?: 'stopped'): Promise<void> {
    await this.store.mark(key, state);
    await this.views.showSoon(key);
  }

  /** Each view that follows a game for this member. */
  async redrawAll(memberId: string): Promise<void> {
    for (const key of await this.store.liveOf(memberId)) await this.redraw(key);
  }

  async act(member: Member, tableId: string, message: ActMessage): Promise<void> {
    throwIfRefused(await this.play.act(member, tableId, message));
  }

  async sitOut(member: Member, tableId: string, sittingOut: boolean): Promise<void> {
    throwIfRefused(await this.play.prefer(member, tableId, { sittingOut }));
  }

  async runItTwice(member: Member, tableId: string, runItTwice: boolean): Promise<void> {
    throwIfRefused(await this.play.prefer(member, tableId, { runItTwice }));
  }

  /** Without `chips`, for the usual amount. Only a `topUp` changes a seat that has chips. False if nothing changed. */
  async buyIn(member: Member, gameId: string, type: 'buyIn' | 'topUp', chips?: number): Promise<boolean> {
    const { table } = await this.access.require(member, gameId);
    if (type === 'buyIn' && claimOf(table, member.id)) return false;
    const { min, max, suggested, replaces } = await this.buyIns.terms(member, gameId);
    const buyIn = chips ?? suggested;
    if (buyIn < min || buyIn > max) {
      const wording =
        min === max
          ? say('play.refused.onlyBuyIn', { chips: min })
          : say('play.refused.buyInRange', { min, max });
      throw new Problem(400, 'buy_in_out_of_range', wording, { min, max });
    }
    return !(await this.buyIns.start(member, gameId, { buyIn, replaces: replaces ?? undefined })).repeat;
  }

  private async carryOut(
    member: Member,
    key: ViewKey,
    order: Exclude<Order, { type: 'open' }>,
    typed = '',
  ): Promise<void> {
    const { tableId } = order;
    switch (order.type) {
      case 'stop':
        return this.redraw(key, 'stopped');
      case 'sitOut':
      case 'sitIn':
        return this.sitOut(member, tableId, order.type === 'sitOut');
      case 'runTwice':
      case 'runOnce':
        return this.runItTwice(member, tableId, order.type === 'runTwice');
      case 'leave':
        await this.useUp(key, order.guard);
        await this.buyIns.leave(member, tableId);
        return this.redraw(key);
      case 'buyIn':
      case 'topUp': {
        const chips = order.chips ?? typedChips(member, typed);
        await this.useUp(key, order.guard);
        await this.buyIn(member, tableId, order.type, chips);
        return this.redraw(key);
      }
      case 'raise':
        return this.act(member, tableId, {
          type: 'raise',
          seq: order.guard,
          to: order.chips ?? typedChips(member, typed),
        });
      default:
        return this.act(member, tableId, { type: order.type, seq: order.guard });
    }
  }

  private async useUp(key: ViewKey, nonce: string): Promise<void> {
    if (!(await this.store.useNonce(key, nonce)))
      throw new Problem(409, 'stale', say('play.refused.oldButton'));
  }

  private async isRefused(key: ViewKey): Promise<boolean> {
    const view = await this.store.watch(
      key,
      WAIT_FOR_VIEW_MS,
      ({ state, drawn, asked, failures, heldUntil }, waitedMs) =>
        state === 'refused' ||
        drawn >= asked ||
        failures > 0 ||
        (waitedMs >= WAIT_FOR_SENDING_MS && heldUntil.getTime() <= this.clock.nowMs()),
    );
    return view?.state === 'refused';
  }
}

function throwIfRefused(refused: Refused | null): void {
  if (refused)
    throw refused.code === 'stale' ? turnIsOver() : new Problem(409, refused.code, refused.wording);
}

function typedChips(member: Member, typed: string): number {
  const chips = readChips(typed, chatWordsFor(member));
  if (typeof chips === 'number' && chips <= MAX_CHIPS) return chips;
  throw new Problem(
    400,
    'invalid_amount',
    chips === 'ambiguous' ? (t) => sayAmbiguousAmount(t, typed) : say('play.refused.notAnAmount'),
  );
}
