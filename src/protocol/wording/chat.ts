import type { Words } from '../../language/index.js';
import type { PrivateView } from '../http/chat-view.js';
import type { CardButton } from '../http/chat.js';

export function sayButton(t: Words, button: CardButton): string {
  return t('poker.cardButton', { button });
}

/** A view's cards as lines of text, for a chat that does not draw them. */
export function sayViewCards(t: Words, { cards, hand, board, secondBoard }: PrivateView): string[] {
  const own =
    hand === null
      ? t('poker.view.ownCards', { cards: cards.join(' ') })
      : t('poker.view.ownCardsAndHand', { cards: cards.join(' '), hand });
  const boards = secondBoard
    ? [board, secondBoard].map((each, at) =>
        t('poker.view.numberedBoard', { run: at + 1, cards: each.join(' ') }),
      )
    : [t('poker.view.board', { cards: board.join(' ') })];
  return [...(cards.length > 0 ? [own] : []), ...(board.length > 0 ? boards : [])];
}
