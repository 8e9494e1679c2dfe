import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Wording } from '../../language/index.js';
import { LeagueNews, LeagueStore, Roster, Seasons, type League, type News } from '../../leagues/index.js';
import { Log, Peers, wordsIn, type LogFields } from '../../platform/index.js';
import { reply } from '../commands/replies.js';
import { DirectMessages } from '../messages/direct-messages.js';
import { ADAPTER_TIMEOUT_MS, ChatAdapters } from '../platforms/adapter.js';
import { ChatCalls } from '../platforms/chat-calls.js';
import { LeagueHomes } from './league-homes.js';
import { missedText, seasonOverText } from './league-texts.js';

const SWEEP_EVERY_MS = 3000;

/**
 * Tells a league's conversation of its champions, and of a game that was never opened. A post is tried once, since
 * twice is worse than never. Where it fails or cannot be made, the organizers and the champions are written to.
 */
@Injectable()
export class LeaguePosts implements OnModuleInit {
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly news: LeagueNews,
    private readonly store: LeagueStore,
    private readonly seasons: Seasons,
    private readonly roster: Roster,
    private readonly homes: LeagueHomes,
    private readonly adapters: ChatAdapters,
    private readonly calls: ChatCalls,
    private readonly directMessages: DirectMessages,
    private readonly peers: Peers,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', "A league's news could not be posted");
  }

  onModuleInit(): void {
    this.peers.inTurns("leagues' news", SWEEP_EVERY_MS, () => this.sweep());
  }

  async sweep(): Promise<void> {
    if (this.adapters.platforms.length === 0) return;
    for await (const news of this.news.take())
      await this.tell(news).catch((error: unknown) => this.reportFailure({ error, leagueId: news.leagueId }));
  }

  private async tell(news: News): Promise<void> {
    const league = await this.store.load(news.leagueId);
    if (!league) return;
    const champions =
      news.type === 'seasonEnded' ? (await this.seasons.require(league, news.number)).champions : [];
    const wording: Wording = (t) =>
      news.type === 'seasonEnded'
        ? seasonOverText(t, league, { number: news.number, champions })
        : missedText(t, league, news);
    if (await this.post(league, wording(wordsIn(league.locale)))) return;
    const people = [...(await this.roster.organizers(league.id)), ...champions];
    for (const memberId of new Set(people.map((person) => person.memberId)))
      this.directMessages.send({
        memberId,
        conversationId: league.conversationId,
        message: (t) => reply(wording(t)),
      });
  }

  private async post({ id: leagueId }: League, text: string): Promise<boolean> {
    const home = await this.homes.of(leagueId);
    if (!home || !this.adapters.platforms.includes(home.platform)) return false;
    const adapter = this.adapters.get(home.platform);
    if (!adapter.announce) return false;
    try {
      const signal = AbortSignal.timeout(ADAPTER_TIMEOUT_MS);
      await this.calls.count(home.platform, 'message', adapter.announce(home.address, text, signal));
      return true;
    } catch (error) {
      this.reportFailure({ error, leagueId, platform: home.platform });
      return false;
    }
  }
}
