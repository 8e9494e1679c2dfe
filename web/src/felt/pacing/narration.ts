import {
  sayMove,
  sayPotWon,
  sayShown,
  sayStreet,
  type CardText,
  type EventOf,
  type TableEvent,
  type TableMode,
  type TableView,
} from '../../../../src/protocol/index.js';
import { stakesInWords } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';
import { formatDue, moment } from '../../shared/words.js';

/** Where a line's text has its names. */
const WHO = '{who}';
const WHOM = '{whom}';

/** A line of the action log. Names are kept apart, so that they can be erased and their script cannot reorder the rest. */
export interface Line {
  who?: string;
  /** A whole sentence, with `WHO` and `WHOM` in place of the names. */
  text: string;
  whom?: string;
  cards?: CardText[];
  tone?: 'heading' | 'street' | 'win' | 'table';
}

/** A line's text in order, with each name as `shown` makes it. */
export function partsOf<Name>(
  { who = '', text, whom = '' }: Line,
  shown: (name: string) => Name,
): (string | Name)[] {
  return text
    .split(/(\{whom?\})/)
    .map((part) => (part === WHO ? shown(who) : part === WHOM ? shown(whom) : part));
}

export function textOf(line: Line): string {
  return partsOf(line, (name) => name).join('');
}

/** `playing` is one of a tournament's many tables. */
export type Setting = TableMode | 'playing';

export function settingOf({ rules, playing }: TableView): Setting {
  return playing ? 'playing' : rules.mode;
}

type NameOf = (subject: { chair?: number; memberId?: string }) => string;

const ONE = { name: WHO };
const TWO = { name: WHO, other: WHOM };

function arrival({ rebuy, stack }: EventOf<'seatTaken'>, setting: Setting): string {
  if (setting === 'tournament') return t('felt.log.registers', ONE);
  return t(rebuy ? 'felt.log.rebuys' : 'felt.log.sitsDown', { ...ONE, stack });
}

function departure({ reason, stack }: EventOf<'seatLeft'>, setting: Setting): string | null {
  if (reason === 'rebuy') return null;
  if (setting === 'playing') return reason === 'moved' ? t('felt.log.moved', ONE) : null;
  if (setting === 'tournament') return reason === 'left' ? t('felt.log.leaves', ONE) : null;
  if (reason === 'busted') return t('felt.log.busted', ONE);
  if (setting === 'practice') return t('felt.log.leavesWith', { ...ONE, stack });
  return t(reason === 'idle' ? 'felt.log.cashedOutIdle' : 'felt.log.cashesOut', { ...ONE, stack });
}

/** Without a host, the organization's rules did it, or before its start perhaps its league. */
function newTimes({ by, startsAt, endsAt }: EventOf<'rescheduled'>): string {
  const dayOf = (timeMs: number): string => (moment(timeMs).today ? 'today' : 'later');
  const ending = {
    endDay: endsAt === null ? 'never' : dayOf(endsAt),
    end: endsAt === null ? '' : moment(endsAt).when,
  };
  if (startsAt === null)
    return by === null ? t('felt.log.rulesSetEnd', ending) : t('felt.log.setsEnd', { ...ONE, ...ending });
  const times = { ...ending, startDay: dayOf(startsAt), start: moment(startsAt).when };
  return by === null ? t('felt.log.timesSet', times) : t('felt.log.setsTimes', { ...ONE, ...times });
}

/** What the host, the clock or the tournament did, rather than a player in a hand. */
function tableNews(event: TableEvent, nameOf: NameOf): Line | null {
  const who = 'by' in event && event.by !== null ? nameOf({ memberId: event.by }) : undefined;
  switch (event.type) {
    case 'hostStarted':
    case 'hostPaused':
    case 'hostResumed':
    case 'hostClosed':
      return { who, text: t(`felt.log.${event.type}`, ONE) };
    case 'stakesChanged': {
      const values = { ...ONE, stakes: stakesInWords(event) };
      return {
        who,
        text: t(event.afterOrbit ? 'felt.log.stakesAfterOrbit' : 'felt.log.stakesNextHand', values),
      };
    }
    case 'playerSatOut':
    case 'playerRemoved':
    case 'invitationWithdrawn':
      return { who, text: t(`felt.log.${event.type}`, TWO), whom: nameOf(event) };
    case 'hostChanged':
      return {
        who,
        text: t(who ? 'felt.log.handsOver' : 'felt.log.hostingPasses', TWO),
        whom: nameOf(event),
      };
    case 'rescheduled':
      return { who, text: newTimes(event) };
    case 'bombPotAnnounced':
      return { text: t('poker.bombPotNext', { ante: event.ante }) };
    case 'endTimeReached':
    case 'gameCancelled':
    case 'startTimeReached':
      return { text: t(`felt.log.${event.type}`) };
    case 'startReminder':
      return { text: t('felt.log.startReminder', moment(event.startsAt)) };
    case 'tournamentStarted': {
      const prizes = event.prizes.map((prize) => t.number(prize)).join(' / ');
      return { text: t('felt.log.tournamentStarted', { entries: event.entries, prizes }) };
    }
    case 'levelStarted':
      return { text: t('felt.log.level', { level: event.level, stakes: stakesInWords(event) }) };
    case 'playerPlaced': {
      const { place, prize } = event;
      return {
        who: nameOf(event),
        text: t(prize > 0 ? 'felt.log.placedWithPrize' : 'felt.log.placed', { ...ONE, place, prize }),
      };
    }
    default:
      return null;
  }
}

/** Puts an event into words. `nameOf` gives the name of whoever the event is about. */
export function narrate(event: TableEvent, setting: Setting, nameOf: NameOf): Line[] {
  const say = (subject: Parameters<NameOf>[0], text: string | null): Line[] =>
    text === null ? [] : [{ who: nameOf(subject), text }];
  const news = tableNews(event, nameOf);
  if (news) return [{ ...news, tone: 'table' }];

  switch (event.type) {
    case 'handStarted':
      return [
        {
          text: t(event.bombPot ? 'felt.bombPotHand' : 'felt.hand', { hand: event.handNumber }),
          tone: 'heading',
        },
      ];
    case 'posted':
      return say(event, t(`felt.log.posts.${event.kind}`, { ...ONE, amount: event.amount }));
    case 'acted':
      return say(event, sayMove(t, WHO, event));
    case 'betReturned':
      return say(event, t('felt.log.betReturned', { ...ONE, amount: event.amount }));
    case 'runStarted':
      return [{ text: t(event.run === 1 ? 'poker.runTwice' : 'felt.log.secondBoard'), tone: 'table' }];
    case 'streetDealt':
      return [{ text: sayStreet(t, event), cards: event.cards, tone: 'street' }];
    case 'shown':
      return [{ who: nameOf(event), text: sayShown(t, WHO, event.hand), cards: event.cards }];
    case 'mucked':
      return say(event, t('poker.mucks', ONE));
    case 'potAwarded':
      return event.winners.map((winner) => ({
        who: nameOf(winner),
        text: sayPotWon(t, WHO, event, winner),
        tone: 'win',
      }));
    case 'handEnded':
      return event.voided ? [{ text: t('poker.handVoid') }] : [];
    case 'turnReminder':
      return say(event, t('felt.log.turnReminder', { ...ONE, time: formatDue(event.deadline) }));
    case 'seatTaken':
      return say(event, arrival(event, setting));
    case 'seatLeft':
      return say(event, departure(event, setting));
    case 'clockRestarted':
    case 'waitingListJoined':
    case 'waitingListLeft':
    case 'chairOffered':
      return say(event, t(`felt.log.${event.type}`, ONE));
    case 'tablePaused':
    case 'tableResumed':
    case 'tableClosing':
    case 'tableClosed':
      return [{ text: t(`felt.log.${event.type}`) }];
    default:
      return [];
  }
}
