import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { DeadlineSweep } from '../../src/deadlines/index.js';
import { Retention } from '../../src/retention/retention.js';
import { Authenticator, Members, Merges } from '../../src/identity/index.js';
import { LeagueNews, LeagueStore } from '../../src/leagues/index.js';
import { DateStore } from '../../src/leagues/schedule/date-store.js';
import { LeagueSweep } from '../../src/leagues/schedule/league-sweep.js';
import { Database } from '../../src/platform/index.js';
import { LeagueDetails, LeagueRace, LeagueStandings, WEEKDAYS } from '../../src/protocol/index.js';
import { SettlementSweep } from '../../src/seats/index.js';
import { TablePlay, TableStore } from '../../src/tables/index.js';
import { balanceOf, buyIn, frameOf, openTable } from '../support/players/game.js';
import { seededRandom } from '../support/random.js';
import { httpClient, startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';
import { allIn } from '../tournaments/entrant.js';
import { DAY_MS, foundLeague, HOUR_MS, readCalendar, wallClock } from './support.js';

let service: Service;
let clock: ReturnType<typeof holdClock>;
let org: string;
let ada: Person, bo: Person, cy: Person, admin: Person;

beforeAll(async () => {
  const env = { RATE_LIMITS: 'off', ACTION_LOG_RETENTION_DAYS: '1', WALLET_ALLOWANCE: '100000' };
  service = await startService({ tickers: false, env });
  clock = holdClock(service);
});
beforeEach(async () => {
  org = randomUUID();
  [ada, bo, cy] = [await signIn('Ada'), await signIn('Bo'), await signIn('Cy')];
  admin = await service.signIn('Admin', { org, roles: ['admin'] });
});
afterAll(() => service.stop());

const signIn = (name: string) => service.signIn(name, { org });
const detailsOf = async (path: string, reader = ada) =>
  LeagueDetails.parse((await reader.http('GET', path)).body);
const standingsOf = async (path: string, query = '', reader = ada) =>
  LeagueStandings.parse((await reader.http('GET', `${path}/standings${query}`)).body);
const linesOf = async (...args: Parameters<typeof standingsOf>) =>
  (await standingsOf(...args)).rows.map(({ rank, name, points }) => `${rank} ${name} ${points}`);
const isClosed = async (id: string) => (await service.get(TableStore).load(id))?.table.status === 'closed';

async function passTo(atMs: number) {
  await clock.advanceTo(atMs);
  await service.get(DeadlineSweep).sweep();
  await service.get(LeagueSweep).sweep();
}

/** Makes the move that is due at a table, or else lets a second pass. */
async function move(tableId: string, people: Person[], choose: (frame: never) => object = allIn) {
  const frame = await frameOf(people[0], tableId);
  const mover = people.find(({ memberId }) => memberId === frame.view.turn?.memberId);
  if (!mover) return passTo(clock.nowMs + 1000);
  const own = await frameOf(mover, tableId);
  await service.get(TablePlay).act(mover.member, tableId, { seq: own.seq, ...choose(own as never) } as never);
}

/** One hand at which all fold to the big blind. Gives those who won and lost the small blind. */
async function foldedHand(leagueId: string, people: Person[], options = {}) {
  const tableId = await openTable(people[0], { leagueId, ...options });
  for (const person of people) await buyIn(person, tableId);
  const { view } = await eventually(async () => {
    const frame = await frameOf(people[0], tableId);
    return frame.view.turn ? frame : false;
  });
  await people[0].http('POST', `/v1/tables/${tableId}/close`);
  while (!(await isClosed(tableId))) await move(tableId, people, () => ({ type: 'fold' }));
  await clock.advanceTo(clock.nowMs + 1000);
  const loser = people.find(({ memberId }) => memberId === view.turn.memberId)!;
  return { loser, winner: people.find((person) => person !== loser)! };
}

describe('a schedule', () => {
  /** Its first game is three days away. */
  async function weekly(options: object = {}) {
    const weekday = new Date(clock.nowMs + 3 * DAY_MS).toLocaleString('en', {
      weekday: 'long',
      timeZone: 'UTC',
    });
    const schedule = { weekday, time: '17:00', zone: 'europe/berlin' };
    const league = await foundLeague(ada, { schedule, ...options });
    const [{ date, startsAt }] = (await detailsOf(league.path)).dates;
    const openGame = async () => (await detailsOf(league.path)).openGames[0]?.tableId;
    return { ...league, schedule, date, startMs: Date.parse(startsAt), openGame };
  }

  test('opens a game a day ahead for its regulars, and calls it off with a refund if too few come', async () => {
    const { path, startMs, openGame } = await weekly({ visibility: 'invited' });
    const { upcoming } = await detailsOf(path);
    expect(new Set(upcoming.map((at) => wallClock(at, 'Europe/Berlin').slice(4)))).toEqual(
      new Set(['17:00']),
    );
    const calendar = await ada.http('GET', `${path}/calendar.ics`);
    expect(calendar.headers.get('content-type')).toBe('text/calendar; charset=utf-8');
    expect(readCalendar(calendar.body).starts).toEqual(upcoming);
    expect(upcoming).toHaveLength(30);
    await ada.http('PATCH', path, { organizerIds: [ada.memberId, bo.memberId] });

    await passTo(startMs - DAY_MS - 1);
    expect(await openGame()).toBeUndefined();
    await passTo(startMs - DAY_MS);
    const tableId = await openGame();
    expect((await frameOf(bo, tableId)).view).toMatchObject({ name: 'Thursday poker', startsAt: startMs });
    expect((await cy.http('GET', `/v1/tables/${tableId}`)).status).toBe(404);
    await buyIn(bo, tableId, { buyIn: 100 });

    await passTo(startMs);
    await passTo(startMs + 9 * 60_000);
    expect(await balanceOf(bo)).toBe(99_900);
    await passTo(startMs + 10 * 60_000);
    await service.get(SettlementSweep).sweep();
    await eventually(async () => expect(await balanceOf(bo)).toBe(100_000));
    expect(await detailsOf(path)).toMatchObject({
      openGames: [],
      upcoming: [...upcoming.slice(1), expect.any(String)],
    });
    expect(await linesOf(path)).toEqual([]);
  });

  test.each([{ seats: 6 }, { seats: 2, maxEntries: 20 }])(
    'starts a tournament of %j for a latecomer',
    async (more) => {
      const { startMs, openGame } = await weekly({ table: { mode: 'tournament', entry: 0, ...more } });
      await passTo(startMs - HOUR_MS);
      const tableId = await openGame();
      await buyIn(bo, tableId, { buyIn: 0 });
      await passTo(startMs);
      await buyIn(cy, tableId, { buyIn: 0 });
      await passTo(startMs + 5000);
      await eventually(async () =>
        expect((await frameOf(bo, tableId)).view.tournament.stage).toBe('running'),
      );
      await admin.http('POST', `/v1/tables/${tableId}/close`);
    },
  );

  test('an open game follows its date: moved, skipped, put back, rescheduled and ended', async () => {
    const { path, schedule, date, startMs, openGame } = await weekly({ table: { mode: 'cash' } });
    await passTo(startMs - 5 * HOUR_MS);
    const first = await openGame();
    const change = (body: object, by = ada) => by.http('PUT', `${path}/dates/${date}`, body);
    expect((await change({ skipped: true }, bo)).body.code).toBe('not_organizer');
    expect((await change({ startsAt: new Date(clock.nowMs).toISOString() })).body.detail).toMatch(
      'has passed',
    );

    const later = new Date(startMs + HOUR_MS).toISOString();
    await change({ startsAt: later });
    expect((await frameOf(ada, first)).view.startsAt).toBe(startMs + HOUR_MS);
    expect((await detailsOf(path)).dates[0]).toEqual({ date, startsAt: later, status: 'moved' });

    await change({ skipped: true });
    expect(await isClosed(first)).toBe(true);
    await passTo(clock.nowMs + 60_000);
    expect(await openGame()).toBeUndefined();
    expect((await detailsOf(path)).upcoming).toHaveLength(30);

    await change({});
    const second = await openGame();
    expect((await frameOf(ada, second)).view.startsAt).toBe(startMs);
    await ada.http('PATCH', path, { schedule: { ...schedule, time: '19:00', minutes: 45 } });
    expect((await frameOf(ada, second)).view).toMatchObject({
      startsAt: startMs + 2 * HOUR_MS,
      endsAt: startMs + 2.75 * HOUR_MS,
    });

    expect((await admin.http('POST', `${path}/end`)).status).toBe(204);
    expect(await isClosed(second)).toBe(true);
    expect(await detailsOf(path)).toMatchObject({ ended: true, upcoming: [], seasons: [{ number: 1 }] });
    expect((await ada.http('POST', `${path}/games`)).body.code).toBe('league_ended');
  });

  /** Makes a change that no pod has seen to yet, and gives what a pod would now read. */
  async function untended(leagueId: string, change: () => Promise<unknown>) {
    const tend = jest.spyOn(service.get(LeagueSweep), 'tend').mockResolvedValue();
    await change().finally(() => tend.mockRestore());
    const league = (await service.get(LeagueStore).load(leagueId))!;
    const notes = await service.get(DateStore).notes(leagueId, clock.nowMs);
    return async function tendAsRead() {
      const read = jest.spyOn(service.get(DateStore), 'notes').mockResolvedValueOnce(notes);
      await service
        .get(LeagueSweep)
        .tend(league)
        .finally(() => read.mockRestore());
    };
  }

  test('two pods that see to one change open one game between them', async () => {
    const { leagueId, path, date, startMs, openGame } = await weekly();
    await passTo(startMs - 5 * HOUR_MS);
    const first = await openGame();
    await buyIn(bo, first, { buyIn: 100 });
    const soonMs = clock.nowMs + HOUR_MS / 2;
    const startsAt = new Date(soonMs).toISOString();
    const tend = await untended(leagueId, () => ada.http('PUT', `${path}/dates/${date}`, { startsAt }));
    for (let pod = 0; pod < 2; pod++) await tend();
    expect(await isClosed(first)).toBe(true);
    expect((await detailsOf(path)).openGames).toMatchObject([{ startsAt }]);
  });

  test.each([{ skipped: true }, { startsAt: 'later' }])(
    'a pod that is late with %j undoes no newer change',
    async (order) => {
      const { leagueId, path, date, startMs, openGame } = await weekly();
      await passTo(startMs - 5 * HOUR_MS);
      const tableId = await openGame();
      const change = (body: object) => ada.http('PUT', `${path}/dates/${date}`, body);
      const later = { startsAt: new Date(startMs + HOUR_MS).toISOString() };
      const tendLate = await untended(leagueId, () => change(order.skipped ? order : later));
      await change({});
      await tendLate();
      expect((await detailsOf(path)).openGames).toEqual([
        { tableId, startsAt: new Date(startMs).toISOString() },
      ]);
    },
  );

  test('a date is not moved out of the hours of play, and its game stays', async () => {
    const { path, date, startMs, openGame } = await weekly();
    const hours = { zone: 'Europe/Berlin', periods: [{ days: WEEKDAYS, from: '16:00', to: '20:00' }] };
    const rules = { hours, maxBigBlind: null, maxEntry: null, freeOnly: false };
    await admin.http('PUT', '/v1/admin/house-rules', rules);
    await passTo(startMs - 5 * HOUR_MS);
    const tableId = await openGame();
    const startsAt = new Date(startMs + 4 * HOUR_MS).toISOString();
    expect((await ada.http('PUT', `${path}/dates/${date}`, { startsAt })).body.code).toBe('outside_hours');
    expect(await isClosed(tableId)).toBe(false);
  });

  test('a game that was never opened is news once, and one that was skipped or called off is none', async () => {
    const [missed, skipped] = [await weekly(), await weekly()];
    await ada.http('PUT', `${skipped.path}/dates/${skipped.date}`, { skipped: true });
    async function news() {
      const all = [];
      for await (const each of service.get(LeagueNews).take()) all.push(each);
      return all.filter(({ leagueId }) => [missed.leagueId, skipped.leagueId].includes(leagueId));
    }
    await passTo(missed.startMs + 3 * HOUR_MS);
    expect(await news()).toEqual([
      { leagueId: missed.leagueId, type: 'gameMissed', startsAt: new Date(missed.startMs), refusal: null },
    ]);
    await ada.http('PATCH', missed.path, { name: 'Woken' });
    for (const hours of [-3, 2, 5]) await passTo(missed.startMs + 7 * DAY_MS + hours * HOUR_MS);
    await ada.http('PATCH', missed.path, { name: 'Woken again' });
    expect(await news()).toEqual([]);
  });

  test('a league whose organizer has gone says so, and goes on when an admin names another', async () => {
    const { path, startMs } = await weekly();
    await admin.http('POST', `/v1/admin/members/${ada.memberId}/erase`);
    await passTo(startMs - HOUR_MS);
    expect((await detailsOf(path, bo)).dates[0].refusal).toMatch('no organizer');
    await admin.http('PATCH', path, { organizerIds: [bo.memberId] });
    expect((await detailsOf(path, bo)).openGames).toHaveLength(1);
  });
});

describe('bad input', () => {
  const schedule = { weekday: 'thursday', time: '17:00', zone: 'Europe/Berlin' };
  test.each([
    [{ schedule: { ...schedule, zone: 'Mars/Olympus' } }, 'schedule.zone: must be the name of a time zone'],
    [{ schedule: { ...schedule, time: '25:00' } }, 'schedule.time: must be a time of day'],
    [{ schedule: { ...schedule, weekday: 'someday' } }, 'schedule.weekday'],
    [{ name: ' ' }, 'name: must not be empty'],
    [{ name: 'a\r\nEND:VEVENT' }, 'name: must be one line'],
    [{ table: { smallBlind: 20, bigBlind: 10 } }, 'smallBlind: must not be more than the big blind'],
    [{ table: { mode: 'practice' } }, 'counts for no league'],
    [{ table: { endsAt: '2040-01-01T00:00:00Z' } }, 'table.endsAt: is set by the league'],
  ])('%j is refused with its cause', async (options, cause) => {
    const answer = await ada.http('POST', '/v1/leagues', { name: 'Poker', conversationId: 'c', ...options });
    expect(answer).toMatchObject({ status: 400, body: { detail: expect.stringContaining(cause) } });
    expect((await ada.http('GET', '/v1/leagues')).body).toEqual({ leagues: [] });
  });

  test('a league is unknown to another organization, and to a colleague until a game invites them', async () => {
    const { leagueId, path } = await foundLeague(ada, { visibility: 'invited' });
    for (const stranger of [await service.signIn('Eve', { org: 'other', roles: ['admin'] }), bo]) {
      for (const below of ['', '/standings', '/standings.csv', '/race', '/calendar.ics'])
        expect((await stranger.http('GET', path + below)).status).toBe(404);
      const table = { conversationId: 'c', smallBlind: 5, bigBlind: 10, leagueId };
      expect((await stranger.http('POST', '/v1/tables', table)).body.code).toBe('unknown_league');
      expect((await stranger.http('GET', '/v1/tables')).body.tables).toEqual([]);
    }
    const { tableId } = (await ada.http('POST', `${path}/games`)).body;
    await ada.http('POST', `/v1/tables/${tableId}/invitations`, { memberIds: [bo.memberId] });
    expect((await bo.http('GET', path)).status).toBe(200);
    expect((await bo.http('GET', `${path}/standings?season=2`)).body.code).toBe('unknown_season');
  });
});

describe('standings', () => {
  test.each([false, true])('with ranksLosses %s, a loss is listed only by consent', async (ranksLosses) => {
    const { leagueId, path } = await foundLeague(ada, { ranksLosses });
    const { winner, loser } = await foldedHand(leagueId, [ada, bo]);
    const everything = async () =>
      JSON.stringify(
        await Promise.all(
          ['standings', 'standings.csv', 'race'].map((each) => cy.http('GET', `${path}/${each}?board=cash`)),
        ),
      );
    expect(await linesOf(path, '?board=cash')).toEqual([`1 ${winner.name} 0.5`]);
    expect(await everything()).not.toContain(loser.memberId);
    expect((await standingsOf(path, '?board=cash', loser)).own).toMatchObject({ rank: null, points: -0.5 });

    await loser.http('PATCH', `${path}/me`, { joined: true });
    expect((await linesOf(path, '?board=cash')).slice(1)).toEqual(
      ranksLosses ? [`2 ${loser.name} -0.5`] : [],
    );
    await winner.http('PATCH', `${path}/me`, { hidden: true });
    await admin.http('POST', `/v1/admin/members/${loser.memberId}/erase`);
    expect(await everything()).not.toMatch(new RegExp(`${winner.memberId}|${loser.memberId}`));
  });

  test('a season ends with a champion and stays readable, and a name is no formula in its CSV', async () => {
    const { leagueId, path } = await foundLeague(ada);
    expect((await ada.http('POST', `${path}/end-season`, { season: 1 })).body.code).toBe('season_not_played');
    const { winner } = await foldedHand(leagueId, [await signIn('=1+1'), await signIn('@SUM(1)')]);
    for (let sent = 0; sent < 2; sent++)
      expect((await ada.http('POST', `${path}/end-season`, { season: 1 })).status).toBe(204);
    await clock.advanceTo(clock.nowMs + 1000);
    const second = await foldedHand(leagueId, [bo, cy], { smallBlind: 10, bigBlind: 10 });

    const champion = { board: 'cash', memberId: winner.memberId, name: winner.name };
    expect((await detailsOf(path)).seasons).toMatchObject([{ champions: [champion] }, { endedAt: null }]);
    expect(await linesOf(path, '?board=cash')).toEqual([`1 ${second.winner.name} 1`]);
    expect((await ada.http('GET', `${path}/standings.csv?board=cash&season=1`)).body).toBe(
      `rank,name,bigBlinds,games,memberId\r\n1,'${winner.name},0.5,1,${winner.memberId}\r\n`,
    );
    await winner.http('PATCH', `${path}/me`, { hidden: true });
    expect((await detailsOf(path)).seasons[0].champions).toEqual([]);
  });

  test("a league's cash game keeps its stakes", async () => {
    const tableId = await openTable(ada, { leagueId: (await foundLeague(ada)).leagueId });
    const answer = await ada.http('PUT', `/v1/tables/${tableId}/stakes`, { smallBlind: 1, bigBlind: 2 });
    expect(answer.body.code).toBe('stakes_fixed');
  });

  test('equal a slow recount, also after people are joined and erased, and the logs are gone', async () => {
    const random = seededRandom('recount');
    const member = await service
      .get(Members)
      .fromChat({ platform: 'slack', org, userId: 'U1', name: 'Bo in chat' });
    const token = await service.get(Authenticator).storeToken(member, 30 * 86_400);
    const twin = {
      token,
      memberId: member.id,
      name: member.name,
      member,
      http: httpClient(service.url, token),
    };
    const people = [ada, bo, twin, cy, await signIn('Di')];
    const { leagueId, path } = await foundLeague(ada, { ranksLosses: true });
    for (const person of people) await person.http('PATCH', `${path}/me`, { joined: true });

    const tournaments: { memberId: string; place: number }[][] = [];
    const many = { seats: 3, maxEntries: 20, lateLevels: 1, reEntries: 1, levelSeconds: 10 };
    for (const options of [{}, many, {}, { leagueId: undefined }]) {
      const field = people.filter((_, index) => index < 3 || options === many || random() < 0.5);
      const id = await openTable(ada, {
        leagueId,
        mode: 'tournament',
        entry: 10,
        startingStack: 50,
        ...options,
      });
      for (const person of field) await buyIn(person, id, { buyIn: 10 });
      const about = async (below = '') => (await ada.http('GET', `/v1/tournaments/${id}${below}`)).body;
      await eventually(async () => (await about()).entries === field.length);
      await ada.http('POST', `/v1/tables/${id}/start`);
      while (!(await isClosed(id))) {
        const { tables, remaining, entries } = await about();
        for (const { tableId } of tables) await move(tableId, field);
        if (tables.length === 0) await passTo(clock.nowMs + 1000);
        if (options === many && remaining < entries && entries === field.length)
          for (const person of field) await buyIn(person, id, { buyIn: 10 });
      }
      if (!('leagueId' in options)) tournaments.push((await about('/standings')).rows);
      // So that the later games are added to sums that the pod remembers.
      await standingsOf(path);
    }

    const cashGames: { memberId: string; bigBlinds: number }[][] = [];
    for (const bigBlind of [10, 25]) {
      const id = await openTable(ada, { leagueId, bigBlind });
      for (const person of people) await buyIn(person, id, { buyIn: 500 + Math.floor(random() * 100) * 5 });
      for (let moves = 0; moves < 8; moves++) await move(id, people);
      for (const person of people) await buyIn(person, id);
      await admin.http('POST', `/v1/tables/${id}/close`);
      while (!(await isClosed(id))) await move(id, people);
      const ledger = await eventually(async () => {
        await service.get(SettlementSweep).sweep();
        const rows = await service.sql(
          'SELECT member_id, kind, amount FROM holdem_ledger WHERE table_id = $1',
          [id],
        );
        return 2 * rows.filter(({ kind }) => kind === 'cash_out').length === rows.length && rows;
      });
      await standingsOf(path, '?board=cash');
      cashGames.push(
        ledger.map(({ member_id, kind, amount }) => ({
          memberId: member_id,
          bigBlinds: (kind === 'buy_in' ? -amount : amount) / bigBlind,
        })),
      );
    }

    async function expectRecount(personOf: (memberId: string) => string, unlisted = '') {
      const persons = [...new Set(people.map(({ memberId }) => personOf(memberId)))];
      const rowsOf = <Row extends { memberId: string }>(game: Row[], person: string) =>
        game.filter(({ memberId }) => personOf(memberId) === person);
      const best = (game: (typeof tournaments)[0], person: string) =>
        Math.min(...rowsOf(game, person).map(({ place }) => place));
      for (const board of ['tournaments', 'cash']) {
        const { rows } = await standingsOf(path, `?board=${board}`);
        const expected: Record<string, unknown> = {};
        for (const person of persons) {
          let [points, games] = [0, 0];
          for (const game of board === 'cash'
            ? []
            : tournaments.filter((each) => rowsOf(each, person).length > 0)) {
            games++;
            points++;
            for (const rival of persons)
              if (rowsOf(game, rival).length > 0 && best(game, rival) > best(game, person)) points++;
          }
          for (const game of board === 'cash' ? cashGames : []) {
            games++;
            for (const { bigBlinds } of rowsOf(game, person)) points += bigBlinds;
          }
          const isListed = games > 0 && (person !== unlisted || points > -0.05);
          if (isListed) expected[person] = { points: expect.closeTo(points, 0.9), games };
        }
        expect(
          Object.fromEntries(rows.map(({ memberId, points, games }) => [memberId, { points, games }])),
        ).toEqual(expected);
        for (const row of rows)
          expect(row.rank).toBe(1 + rows.filter(({ points }) => points > row.points).length);
        const race = LeagueRace.parse((await ada.http('GET', `${path}/race?board=${board}`)).body);
        expect(race.lines.map(({ points }) => points.at(-1))).toEqual(rows.map(({ points }) => points));
      }
    }

    await expectRecount((id) => id);
    const { rows } = await standingsOf(path);
    const [first, rest] = [await standingsOf(path, '?limit=2'), await standingsOf(path, '?cursor=2')];
    expect([[...first.rows, ...rest.rows], first.next, rest.next]).toEqual([rows, '2', null]);

    await service.get(Database).transaction((tx) => service.get(Merges).join(tx, twin.memberId, bo.memberId));
    await admin.http('POST', `/v1/admin/members/${cy.memberId}/erase`);
    await clock.advanceTo(clock.nowMs + 2 * DAY_MS);
    await service.get(Retention).erase();
    const logs = 'SELECT seq FROM holdem_actions JOIN holdem_tables ON id = table_id WHERE org = $1';
    expect(await service.sql(logs, [org])).toEqual([]);
    await expectRecount((id) => (id === twin.memberId ? bo.memberId : id), cy.memberId);
    expect((await standingsOf(path)).rows.find(({ memberId }) => memberId === cy.memberId)?.name).toBe(
      'Erased member',
    );
    await expect(service.sql('DELETE FROM holdem_cash_results')).rejects.toThrow('append-only');
  }, 120_000);
});
