import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  Clock,
  DatabaseUnavailable,
  Gate,
  Log,
  Peers,
  Problem,
  type LogFields,
  type Transaction,
} from '../../platform/index.js';
import { TableWriter, Timetable } from '../../tables/index.js';
import { NEWS_FOR_MS } from '../league-news.js';
import { LeagueStore, Overtaken, type League } from '../league-store.js';
import { DateStore } from './date-store.js';
import { fixturesAfter, wantedStartMs, type DateNote, type Fixture } from './fixtures.js';
import { GameOpener, requestOf } from './game-opener.js';
import { callOff, hasBegunOrClosed, rollCall, wasPlayed } from './roll-call.js';

const MINUTE_MS = 60_000;
export const OPENS_AHEAD_MS = 24 * 60 * MINUTE_MS;
/** A game that an outage kept from opening is still played if it is no later than this. After that, people have gone. */
export const LATEST_MS = 120 * MINUTE_MS;
/** A game that opens late gives people this long to come. */
export const LATE_NOTICE_MS = 15 * MINUTE_MS;

const SWEEP_EVERY_MS = 2000;
const LEAGUES_AT_ONCE = 50;
/** More than can be moved into one day by anyone who means to play them. The rest follow as these start. */
const DATES_AT_ONCE = 5;
const LOOK_AGAIN_MS = 10 * MINUTE_MS;
const ROLL_CALL_EVERY_MS = 5000;

/** Opens each scheduled game, keeps it in step with its date, and calls it off if too few come. The pods take turns. */
@Injectable()
export class LeagueSweep implements OnModuleInit {
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly leagues: LeagueStore,
    private readonly dates: DateStore,
    private readonly opener: GameOpener,
    private readonly writer: TableWriter,
    private readonly timetable: Timetable,
    private readonly peers: Peers,
    private readonly clock: Clock,
    private readonly gate: Gate,
    private readonly log: Log,
  ) {
    this.reportFailure = log.throttled('error', "A league's games could not be seen to");
  }

  onModuleInit(): void {
    this.peers.inTurns('leagues', SWEEP_EVERY_MS, () => this.sweep());
  }

  async sweep(): Promise<void> {
    if (this.gate.isShut) return;
    for (const league of await this.leagues.due(this.clock.nowMs(), LEAGUES_AT_ONCE)) await this.tend(league);
  }

  /** Any step may be repeated, by this pod or another. A league that fails holds up no other. */
  async tend(league: League): Promise<void> {
    try {
      const wakeMs = [];
      for (const note of await this.dates.notes(league.id, this.clock.nowMs()))
        wakeMs.push(await this.follow(league, note));
      const nowMs = this.clock.nowMs();
      const notes = await this.dates.notes(league.id, nowMs);
      await this.noteMissed(league, notes, nowMs - LATEST_MS);
      for (const fixture of fixturesAfter(league, notes, nowMs - LATEST_MS, DATES_AT_ONCE))
        wakeMs.push(await this.openIfDue(league, fixture));
      await this.leagues.sleep(league, Math.min(...wakeMs));
    } catch (error) {
      if (error instanceof Overtaken || error instanceof DatabaseUnavailable) return;
      this.reportFailure({ error, leagueId: league.id });
      await this.leagues.sleep(league, this.clock.nowMs() + MINUTE_MS);
    }
  }

  private async noteMissed(league: League, notes: DateNote[], untilMs: number): Promise<void> {
    const leagueId = league.id;
    for (const fixture of fixturesAfter(league, notes, untilMs - NEWS_FOR_MS, DATES_AT_ONCE)) {
      const { date, startsAtMs, status, note } = fixture;
      if (startsAtMs > untilMs || status === 'skipped' || note?.gameId) continue;
      if (await this.dates.miss([leagueId, date], startsAtMs))
        this.log.warn({ leagueId, date }, "A league's game could not be opened in time, and is left out");
    }
  }

  /** This and `follow` give the time at which to look again. */
  private async openIfDue(league: League, { date, startsAtMs, status, note }: Fixture): Promise<number> {
    const nowMs = this.clock.nowMs();
    if (status === 'skipped' || note?.gameId) return Infinity;
    if (startsAtMs - OPENS_AHEAD_MS > nowMs) return startsAtMs - OPENS_AHEAD_MS;
    try {
      await this.opener.open(league, date, this.notBeforeNow(startsAtMs));
      return Math.min(startsAtMs, nowMs + LOOK_AGAIN_MS);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await this.dates.refuse([league.id, date], error.code);
      return nowMs + LOOK_AGAIN_MS;
    }
  }

  private async follow(league: League, note: DateNote): Promise<number> {
    const { gameId } = note;
    if (gameId === null || note.settled) return Infinity;
    const nowMs = this.clock.nowMs();
    if (note.changed) {
      await this.dates.follow(league, note, {
        gameId: await this.bringInStep(league, note, gameId),
        waitingSince: null,
      });
      return nowMs;
    }
    const waitedMs = nowMs - (note.waitingSince?.getTime() ?? nowMs);
    const { table } = await this.writer.write(gameId, (game) => rollCall(game, waitedMs));
    const settled = hasBegunOrClosed(table);
    const waitingSince = table.start ? null : (note.waitingSince ?? new Date(nowMs));
    await this.dates.follow(league, note, { waitingSince, settled });
    if (settled) return Infinity;
    // Its host may bring it forward.
    return table.start ? Math.min(table.start.atMs, nowMs + LOOK_AGAIN_MS) : nowMs + ROLL_CALL_EVERY_MS;
  }

  /** Moves an open game to where its date now is, or else calls it off, which frees the date. Gives the date's game. */
  private async bringInStep(league: League, note: DateNote, gameId: string): Promise<string | null> {
    const wantedMs = wantedStartMs(league, note);
    // A pod that is behind would otherwise undo a later change, which nothing would put right.
    const alongside = (tx: Transaction): Promise<void> => this.leagues.holdUnchanged(tx, league);
    if (wantedMs !== null && (await this.move(league, gameId, wantedMs, alongside))) return gameId;
    const { table } = await this.writer.write(gameId, callOff, { alongside });
    return wasPlayed(table) ? gameId : null;
  }

  /** False if the game cannot be moved there, as when its entrants would get too little notice. */
  private async move(
    league: League,
    gameId: string,
    startsAtMs: number,
    alongside: (tx: Transaction) => Promise<void>,
  ): Promise<boolean> {
    const { startsAt, reminderMinutes, endsAt = null } = requestOf(league, startsAtMs);
    try {
      await this.timetable.move(league.org, gameId, { startsAt, reminderMinutes, endsAt }, { alongside });
      return true;
    } catch (error) {
      if (error instanceof Problem && error.status < 500) return false;
      throw error;
    }
  }

  private notBeforeNow(startsAtMs: number): number {
    const nowMs = this.clock.nowMs();
    return startsAtMs > nowMs + SWEEP_EVERY_MS ? startsAtMs : nowMs + LATE_NOTICE_MS;
  }
}
