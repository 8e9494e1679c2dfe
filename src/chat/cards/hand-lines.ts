import { publicView, type Table } from '../../engine/index.js';
import type { Words } from '../../language/index.js';
import { handCodes, sayHand, sayName, type HandKind, type TableView } from '../../protocol/index.js';
import { chatCard } from '../play/view/recent.js';

// All of it is drawn from the public view, so it can hold no card that the whole table has not seen.

const BIG_POT_BIG_BLINDS = 50;
const RARE_HANDS = new Set<HandKind>(['quads', 'straightFlush', 'royalFlush']);

const cardsText = (cards: string[]): string => cards.map(chatCard).join(' ');

/**
 * The card's line about the hand, which changes once a street: the pot is as the street began, and the pause
 * after a hand counts as part of the next.
 */
export function streetLine(t: Words, table: Table): string | undefined {
  const { status, street, handNumber, board, pot, seats, nextDealAt, bombPot, nextBombPot } = publicView(
    table,
    () => '',
  );
  if (street === null || status === 'closed') return undefined;
  const line = (hand: number, ...terms: string[]): string => {
    const isBombPot = hand === handNumber ? bombPot : hand === nextBombPot?.handNumber;
    return [t('card.hand.number', { hand }), ...(isBombPot ? [t('card.hand.bombPot')] : []), ...terms].join(
      ' · ',
    );
  };
  if (street === 'ended') {
    const goesOn =
      nextDealAt !== null && seats.filter(({ stack, leaving }) => stack > 0 && !leaving).length > 1;
    return goesOn ? line(handNumber + 1, t('card.hand.preflop')) : undefined;
  }
  if (street === 'preflop') return line(handNumber, t('card.hand.preflop'));
  const gathered = seats.reduce((rest, { bet }) => rest - bet, pot);
  return line(
    handNumber,
    t('card.hand.streetAndBoard', { street, cards: cardsText(board) }),
    t('card.hand.pot', { amount: gathered }),
  );
}

/** Of a hand that has just ended: a big pot, a rare hand, or someone's last chips. */
export function isNotable(view: TableView): boolean {
  const winners = view.awards.flatMap((award) => award.winners);
  const pot = view.awards.reduce((sum, { amount }) => sum + amount, 0);
  return (
    pot >= BIG_POT_BIG_BLINDS * view.rules.bigBlind ||
    winners.some(({ hand }) => hand && RARE_HANDS.has(handCodes(hand).kind)) ||
    view.seats.some(({ stack, cards }) => stack === 0 && cards !== null)
  );
}

/** As on a card's results, only winners are named. */
export function handStory(t: Words, { handNumber, awards, seats, board, boards }: TableView): string {
  const shares = awards.flatMap(({ winners, run }) => winners.map((winner) => ({ ...winner, run })));
  const winners = [...new Set(shares.map(({ chair }) => chair))];
  const wins = winners.map((chair) => {
    const own = shares.filter((share) => share.chair === chair);
    const { name = t('card.thread.unknownPlayer'), cards } = seats.find((seat) => seat.chair === chair) ?? {};
    const hands = new Set(
      own.flatMap(({ hand, run }) => {
        if (!hand) return [];
        return run ? t('card.thread.handOnBoard', { handName: sayHand(t, hand), run }) : sayHand(t, hand);
      }),
    );
    const won = { name: sayName(t, name), amount: own.reduce((sum, { amount }) => sum + amount, 0) };
    return cards && hands.size > 0
      ? t('card.thread.winClause.shown', { ...won, cards: cardsText(cards), hands: [...hands].join('; ') })
      : t('card.thread.winClause.unshown', won);
  });
  const beaten = seats.flatMap(({ chair, cards }) =>
    cards && !winners.includes(chair) ? cardsText(cards) : [],
  );
  const told = { hand: handNumber, winClauses: t.list(wins) };
  const story =
    beaten.length > 0
      ? t('card.thread.storyWithBeatenCards', { ...told, cards: t.list(beaten) })
      : t('card.thread.story', told);
  const dealt =
    boards?.map((cards, index) =>
      t('poker.view.numberedBoard', { run: index + 1, cards: cardsText(cards) }),
    ) ?? (board.length > 0 ? [t('poker.view.board', { cards: cardsText(board) })] : []);
  return [story, ...dealt].join('\n');
}
