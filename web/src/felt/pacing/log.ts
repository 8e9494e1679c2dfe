import type { RecentLog, TableEvent } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import { narrate, type Line, type Setting } from './narration.js';

const MAX_LOG_LINES = 300;

export interface Person {
  memberId: string;
  name: string;
  chair?: number;
}

/** The commit that a line tells of, and the present or last hand once it was made. */
interface Moment {
  seq: number;
  handNumber: number;
}

export interface LogLine extends Line, Moment {
  /** The same whether the line was seen or recalled, so that a screen reader hears it once. */
  id: string;
  /** Of those whom `who` and `whom` name. */
  whoId?: string;
  whomId?: string;
  /** Where a pot was won. */
  winningChair?: number;
  /** It shows what the reader was dealt. */
  isOwnCards?: boolean;
}

type NewLine = Omit<LogLine, 'id' | keyof Moment>;

export function withLines(log: LogLine[], { seq, handNumber }: Moment, lines: NewLine[]): LogLine[] {
  const earlier = log.filter((line) => line.seq === seq).length;
  const added = lines.map((line, index) => ({ ...line, seq, handNumber, id: `${seq}.${earlier + index}` }));
  return [...log, ...added].slice(-MAX_LOG_LINES);
}

/** Stands where events were missed, until `recalled` fills them in. */
export function withGap(log: LogLine[], { seq, handNumber }: Moment): LogLine[] {
  const text = t('felt.log.gap');
  return [...log, { id: `${seq}.gap`, seq: seq - 1, handNumber, text, tone: 'table' }];
}

export function ownCardsLine(cards: Line['cards']): NewLine {
  return { text: t('felt.log.ownCards'), cards, tone: 'street', isOwnCards: true };
}

/** The first of `people` who fits is the one meant. */
export function linesOf(event: TableEvent, setting: Setting, people: Person[]): NewLine[] {
  const keyed = narrate(event, setting, ({ chair, memberId }) => {
    const unnamed =
      chair === undefined ? t('common.name.unknown') : t('felt.seat.number', { seat: chair + 1 });
    const person = people.find((each) => (memberId ? each.memberId === memberId : each.chair === chair));
    return person?.memberId ?? unnamed;
  });
  return keyed.map((line) => {
    const [who, whom] = [line.who, line.whom].map((key) => people.find((each) => each.memberId === key));
    return {
      ...line,
      who: who?.name ?? line.who,
      whom: whom?.name ?? line.whom,
      whoId: who?.memberId,
      whomId: whom?.memberId,
      winningChair: line.tone === 'win' ? who?.chair : undefined,
    };
  });
}

export function peopleNamed(names: Record<string, string> = {}): Person[] {
  return Object.entries(names).map(([memberId, name]) => ({ memberId, name }));
}

export function renamed(log: LogLine[], names: Record<string, string>): LogLine[] {
  return log.map((line) => ({
    ...line,
    who: names[line.whoId ?? ''] ?? line.who,
    whom: names[line.whomId ?? ''] ?? line.whom,
  }));
}

interface Shown extends Moment {
  setting: Setting;
  ownCards: Line['cards'] | null;
}

/** The server's record in place of the page's own, as far as the felt has shown the game. */
export function recalled(log: LogLine[], { seq, steps, names }: RecentLog, shown: Shown): LogLine[] {
  const lastSeq = Math.min(seq, shown.seq);
  const named = peopleNamed(names);
  let people = named;
  let lines: LogLine[] = [];
  for (const step of steps.filter((each) => each.seq <= lastSeq)) {
    for (const event of step.events) {
      if (event.type === 'handStarted') {
        const dealtIn = event.seats.map(({ chair, memberId }) => ({
          chair,
          memberId,
          name: names[memberId] ?? '',
        }));
        people = [...dealtIn, ...named];
      }
      lines = withLines(lines, step, linesOf(event, shown.setting, people));
      if (event.type !== 'cardsDealt') continue;
      const seen = log.find(({ isOwnCards, handNumber }) => isOwnCards && handNumber === step.handNumber);
      const cards = seen?.cards ?? (step.handNumber === shown.handNumber ? shown.ownCards : null);
      if (cards) lines = withLines(lines, step, [ownCardsLine(cards)]);
    }
  }
  return [...lines, ...log.filter((line) => line.seq > lastSeq)];
}

/** Who won at a chair, though they may have left it since. */
export function winnerAt(log: LogLine[], handNumber: number, chair: number): string | undefined {
  return log.findLast((line) => line.handNumber === handNumber && line.winningChair === chair)?.who;
}
