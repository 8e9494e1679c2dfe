import type { Words } from '../../../language/index.js';
import {
  sayHand,
  sayMove,
  sayName,
  sayPotWon,
  sayStreet,
  type CardText,
  type TableEvent,
} from '../../../protocol/index.js';

const MAX_LINES = 14;
const SUITS: Partial<Record<string, string>> = { c: '♣', d: '♦', h: '♥', s: '♠' };

/** `Th` becomes `10♥`. */
export function chatCard(card: CardText): string {
  return card.replace('T', '10').replace(/[cdhs]/, (suit) => SUITS[suit] ?? suit);
}

/** Everyone who is dealt in by these events, and may since have gone. */
export function dealtIn(events: TableEvent[]): string[] {
  return events.flatMap((event) =>
    event.type === 'handStarted' ? event.seats.map(({ memberId }) => memberId) : [],
  );
}

/** Tells the events of the last hand or two, from the member's own last move on. */
export function recentLines(
  t: Words,
  events: TableEvent[],
  memberId: string,
  nameOf: (id: string) => string,
): string[] {
  let occupants = new Map<number, string>();
  let lines: string[] = [];
  const called = (id: string): string => sayName(t, nameOf(id));
  const nameAt = (chair: number): string => called(occupants.get(chair) ?? '');
  for (const event of events) {
    if (event.type === 'handStarted')
      occupants = new Map(event.seats.map((seat) => [seat.chair, seat.memberId]));
    if (event.type === 'acted' && occupants.get(event.chair) === memberId) lines = [];
    lines.push(...linesOf(t, event, nameAt, called));
  }
  return lines.slice(-MAX_LINES);
}

function linesOf(
  t: Words,
  event: TableEvent,
  nameAt: (chair: number) => string,
  nameOf: (id: string) => string,
): string[] {
  switch (event.type) {
    case 'handStarted':
      return [
        t(event.bombPot ? 'play.recent.bombPotDealt' : 'play.recent.dealt', { hand: event.handNumber }),
      ];
    case 'runStarted':
      return event.run === 1 ? [t('poker.runTwice')] : [];
    case 'acted':
      return [sayMove(t, nameAt(event.chair), event)];
    case 'streetDealt':
      return [
        t('play.recent.street', { street: sayStreet(t, event), cards: event.cards.map(chatCard).join(' ') }),
      ];
    case 'shown': {
      const shown = { name: nameAt(event.chair), cards: event.cards.map(chatCard).join(' ') };
      return [
        event.hand
          ? t('play.recent.showsHand', { ...shown, hand: sayHand(t, event.hand) })
          : t('play.recent.shows', shown),
      ];
    }
    case 'mucked':
      return [t('poker.mucks', { name: nameAt(event.chair) })];
    case 'potAwarded':
      return event.winners.map(({ chair, amount }) => sayPotWon(t, nameAt(chair), event, { amount }));
    case 'handEnded':
      return event.voided ? [t('poker.handVoid')] : [];
    case 'playerPlaced': {
      const { place, prize } = event;
      const name = nameOf(event.memberId);
      return [
        prize > 0
          ? t('play.recent.finishesAndWins', { name, place, prize })
          : t('play.recent.finishes', { name, place }),
      ];
    }
    default:
      return [];
  }
}
