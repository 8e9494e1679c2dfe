import type { ReactNode } from 'react';
import { sayCard, type CardText } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import './cards.css';

const SUITS: Record<string, string> = { c: 'clubs', d: 'diamonds', h: 'hearts', s: 'spades' };

// Drawn rather than typed: phones turn the suit characters into emoji.
const PIPS: Record<string, string> = {
  spades:
    'M12 1c3.5 5 10 8 10 13a4.8 4.8 0 0 1-8.8 2.6c.1 2.8 1 4.8 2.8 6.4H8c1.8-1.6 2.7-3.6 2.8-6.4A4.8 4.8 0 0 1 2 14C2 9 8.5 6 12 1z',
  hearts: 'M12 22.5C8.5 17 1.5 13.5 1.5 7.7A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10.5 1.7c0 5.8-7 9.3-10.5 14.8z',
  diamonds: 'M12 .5Q16 7 21.5 12 16 17 12 23.5 8 17 2.5 12 8 7 12 .5z',
  clubs:
    'M8.4 9.3a5 5 0 1 1 7.2 0 5 5 0 1 1-2.4 7.5c.1 2.7 1 4.6 2.8 6.2H8c1.8-1.6 2.7-3.5 2.8-6.2a5 5 0 1 1-2.4-7.5z',
};

function suitOf(card: CardText): string {
  return SUITS[card.charAt(1)] ?? '';
}

function rankSymbol(card: CardText): string {
  return card.charAt(0).replace('T', '10');
}

function Pip({ card, className }: { card: CardText; className: string }): ReactNode {
  return (
    <svg className={className} viewBox="0 0 24 24">
      <path d={PIPS[suitOf(card)]} />
    </svg>
  );
}

/** For each board, the five that win on it. */
export type Winning = CardText[][];

interface Props {
  /** Null lies face down. */
  card: CardText | null;
  /** The winning five, once there are any. The rest fade. */
  winning?: Winning;
}

export function Card({ card, winning }: Props): ReactNode {
  if (card === null) return <span className="card back" />;
  const wins = winning?.flatMap((cards, index) => (cards.includes(card) ? index + 1 : [])).join(' ');
  const emphasis = winning && (wins ? 'winning' : 'faded');
  return (
    <span
      className="card"
      data-suit={suitOf(card)}
      data-emphasis={emphasis}
      data-wins={wins}
      role="img"
      aria-description={wins ? t('felt.table.winningCard') : undefined}
      aria-label={sayCard(t, card)}
    >
      <span className="card-rank">{rankSymbol(card)}</span>
      <Pip card={card} className="card-index" />
      <Pip card={card} className="card-pip" />
    </span>
  );
}

/** Cards small enough to sit in a line of text. */
export function InlineCards({ cards }: { cards: CardText[] }): ReactNode {
  return (
    <span className="inline-cards">
      {cards.map((card) => (
        <span key={card} data-suit={suitOf(card)} role="img" aria-label={sayCard(t, card)}>
          {rankSymbol(card)}
          <Pip card={card} className="inline-pip" />
        </span>
      ))}
    </span>
  );
}
