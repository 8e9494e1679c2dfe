import { LiveCards } from '../../../src/chat/cards/live-cards.js';
import { LeaguePosts } from '../../../src/chat/leagues/league-posts.js';
import { TournamentNotices } from '../../../src/chat/messages/tournament-notices.js';
import { LiveViews } from '../../../src/chat/play/live-views.js';
import { DeadlineSweep } from '../../../src/deadlines/index.js';
import type { Seen } from '../../support/chat/chat-stand-in.js';
import { PLATFORMS, settled, startWithChat } from '../../support/chat/chat.js';
import { holdClock } from '../../support/time.js';
import { eventually } from '../../support/wait.js';

export type Stage = Awaited<ReturnType<typeof setStage>>;
export type Platform = ReturnType<typeof platformOf>;

/** Long enough for each platform's allowance to give another call. */
const TICK_MS = 2000;

function platformOf(platform: (typeof PLATFORMS)[number]) {
  const chat = platform.create();
  /** Each message as it was after each change. */
  const shown: Seen[] = [];
  chat.onShown = (message) => shown.push({ ...message });
  return { ...platform, chat, shown, org: `${platform.name}:${platform.workspace}` };
}

/** One service with every platform, on a clock that moves only while a test waits. */
export async function setStage() {
  const platforms = PLATFORMS.map(platformOf);
  const chats = platforms.map(({ chat }) => chat);
  const service = await startWithChat(chats, { tickers: false, env: { RATE_LIMITS: 'off' } });
  const clock = holdClock(service);
  for (const chat of chats) chat.nowMs = () => clock.nowMs;

  async function tick() {
    await settled(service);
    await clock.advanceTo(clock.nowMs + TICK_MS);
    for (const sweeper of [DeadlineSweep, LiveViews, LiveCards, TournamentNotices, LeaguePosts])
      await service.get<{ sweep(): Promise<unknown> }>(sweeper).sweep();
    await settled(service);
  }

  /** Takes these platforms through the same steps, side by side. */
  function on(some: Platform[]) {
    /** Lets time pass until this holds on each. */
    async function until(holds: (platform: Platform) => unknown) {
      const check = async () => {
        const held = await Promise.all(some.map(holds));
        const behind = some.find((_, index) => !held[index]);
        if (!behind) return;
        await tick();
        const last = behind.shown.slice(-3).map(({ text }) => text);
        throw new Error(`In ${behind.name}, ${holds} does not hold after:\n${last.join('\n\n')}`);
      };
      await eventually(check, { intervalMs: 150 });
    }

    /** Waits until each has shown something for it. */
    async function everywhere(act: (platform: Platform) => Promise<unknown>) {
      const before = new Map(some.map((platform) => [platform, platform.shown.length]));
      await Promise.all(some.map(act));
      await tick();
      await until((platform) => platform.shown.length > before.get(platform)!);
    }

    const type = (user: string, conversation: string, text: string) =>
      everywhere(({ chat, channel }) => chat.type(user, channel(conversation), text));
    return { until, everywhere, type };
  }

  return {
    service,
    platforms,
    on,
    async stop() {
      await service.stop();
      for (const chat of chats) chat.stop();
    },
  };
}
