import { z } from 'zod';
import { MAX_CO_HOSTS } from '../bounds.js';
import { BOARDS, WEEKDAYS } from '../league-terms.js';
import { DEFAULT_BLINDS } from '../table-terms.js';
import { Id } from '../values.js';
import { ChatPerson } from './chat.js';
import { TableLanguage } from './hosting.js';
import { CreateTableRequest, GameName, Visibility } from './tables.js';
import { optional } from './query.js';

const Moment = z.iso.datetime({ offset: true });
const Ordinal = z.int().positive();
const BoardName = z.enum(BOARDS);

export const LeagueSchedule = z.object({
  weekday: z.string().trim().toLowerCase().pipe(z.enum(WEEKDAYS)),
  /** On the clocks of `zone`, summer and winter. */
  time: z
    .string()
    .trim()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'refusal.field.timeOfDay')
    .overwrite((time) => time.padStart(5, '0')),
  /** An IANA name, such as `Europe/Berlin`. */
  zone: z.string().trim().min(1, 'refusal.field.zone').max(64),
  /** How long after its start a game ends. Unless given, it has no end time. */
  minutes: z.int().min(5).max(1440).optional(),
});
export type LeagueSchedule = z.infer<typeof LeagueSchedule>;

const SetByLeague = z.never('is set by the league for each game').optional();

/** The options of `POST /v1/tables`, but for those that the league sets. The blinds are 5/10 unless given. */
export const LeagueGame = CreateTableRequest.omit({ conversationId: true, visibility: true }).extend({
  smallBlind: CreateTableRequest.shape.smallBlind.default(DEFAULT_BLINDS.smallBlind),
  bigBlind: CreateTableRequest.shape.bigBlind.default(DEFAULT_BLINDS.bigBlind),
  startsAt: SetByLeague,
  endsAt: SetByLeague,
  leagueId: SetByLeague,
  language: SetByLeague,
});
export type LeagueGame = z.infer<typeof LeagueGame>;

export const CreateLeagueRequest = z.object({
  name: GameName,
  conversationId: CreateTableRequest.shape.conversationId,
  /** Of the league, and of the games that it opens. */
  visibility: Visibility.default('invited'),
  /** Of its posts in chat, and of its games' cards. Its founder's unless given. */
  language: CreateTableRequest.shape.language,
  /** A tournament unless given. */
  table: LeagueGame.prefault({ mode: 'tournament' }),
  schedule: LeagueSchedule.nullish(),
  /** Whether the cash standings list those who have joined even while they are down. It cannot be changed. */
  ranksLosses: z.boolean().default(false),
});
export type CreateLeagueRequest = z.infer<typeof CreateLeagueRequest>;

export const CreatedLeague = z.object({ leagueId: Id, url: z.string() });
export type CreatedLeague = z.infer<typeof CreatedLeague>;

export const ChangeLeagueRequest = z.object({
  name: GameName.optional(),
  /** Also for the games that are open. */
  language: CreateTableRequest.shape.language,
  /** For the games that have yet to open. */
  table: LeagueGame.optional(),
  /** Null for none. */
  schedule: LeagueSchedule.nullish(),
  /** The whole list, which replaces the last. */
  organizerIds: z.array(Id).min(1, 'refusal.field.needsMember').max(MAX_CO_HOSTS).optional(),
});
export type ChangeLeagueRequest = z.infer<typeof ChangeLeagueRequest>;

/** With neither field, the date is played as scheduled. */
export const ChangeDateRequest = z.object({
  skipped: z.boolean().default(false),
  startsAt: Moment.optional(),
});
export type ChangeDateRequest = z.infer<typeof ChangeDateRequest>;

export const LeagueChoices = z.object({ joined: z.boolean().optional(), hidden: z.boolean().optional() });
export type LeagueChoices = z.infer<typeof LeagueChoices>;

/** Naming the season makes it safe to send this twice. */
export const EndSeasonRequest = z.object({ season: Ordinal });
export type EndSeasonRequest = z.infer<typeof EndSeasonRequest>;

export const LeagueDate = z.object({
  /** The day that the schedule gave it, in the schedule's zone. It stays when the game is moved. */
  date: z.iso.date(),
  startsAt: Moment,
  status: z.enum(['scheduled', 'moved', 'skipped']),
  /** Why its game could not be opened, at the last try. */
  refusal: z.string().optional(),
});
export type LeagueDate = z.infer<typeof LeagueDate>;

export const LeagueSeason = z.object({
  number: Ordinal,
  endedAt: Moment.nullable(),
  /** Those who led a board as the season ended. */
  champions: z.array(ChatPerson.extend({ board: BoardName })),
});
export type LeagueSeason = z.infer<typeof LeagueSeason>;

export const LeagueSummary = z.object({
  leagueId: Id,
  name: z.string(),
  conversationId: z.string(),
  language: TableLanguage.shape.language,
  schedule: LeagueSchedule.nullable(),
  ended: z.boolean(),
});
export type LeagueSummary = z.infer<typeof LeagueSummary>;

export const LeagueList = z.object({ leagues: z.array(LeagueSummary) });
export type LeagueList = z.infer<typeof LeagueList>;

export const LeagueDetails = LeagueSummary.extend({
  visibility: Visibility,
  ranksLosses: z.boolean(),
  table: LeagueGame,
  organizers: z.array(ChatPerson),
  /** The next 30 start times. */
  upcoming: z.array(Moment),
  /** The same, with the dates among them that are skipped. */
  dates: z.array(LeagueDate),
  /** Those that the caller may see. */
  openGames: z.array(z.object({ tableId: Id, startsAt: Moment.nullable() })),
  /** Oldest first. */
  seasons: z.array(LeagueSeason),
  you: z.object({ organizes: z.boolean(), joined: z.boolean(), hidden: z.boolean() }),
});
export type LeagueDetails = z.infer<typeof LeagueDetails>;

export const BoardQuery = z.object({
  /** The latest unless given. */
  season: z.coerce.number().int().min(1).optional(),
  board: BoardName.default('tournaments'),
});
export type BoardQuery = z.infer<typeof BoardQuery>;

export const LeagueStandingsQuery = BoardQuery.extend({
  cursor: optional(z.string().regex(/^\d{1,7}$/, 'must be the next of an earlier page')),
  /** 100 unless given. */
  limit: z.coerce.number().int().min(1).max(2000).optional(),
});
export type LeagueStandingsQuery = z.infer<typeof LeagueStandingsQuery>;

export const LeagueRow = ChatPerson.extend({
  /** Equal scores share a rank. */
  rank: Ordinal,
  /** On the cash board these are net big blinds, to one decimal. */
  points: z.number(),
  games: Ordinal,
});
export type LeagueRow = z.infer<typeof LeagueRow>;

export const LeagueStandings = z.object({
  season: Ordinal,
  board: BoardName,
  rows: z.array(LeagueRow),
  next: z.string().nullable(),
  /** The caller's own, if they have played. It has no rank while it is kept from the others. */
  own: LeagueRow.extend({ rank: Ordinal.nullable() }).nullable(),
});
export type LeagueStandings = z.infer<typeof LeagueStandings>;

export const LeagueRace = z.object({
  games: z.array(z.object({ endedAt: Moment })),
  /** The leaders' scores after each game. Null stands for a loss that is not to be shown. */
  lines: z.array(ChatPerson.extend({ points: z.array(z.number().nullable()) })),
});
export type LeagueRace = z.infer<typeof LeagueRace>;
