import type { CSSProperties, ReactNode } from 'react';
import type { CardText, TableView } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import { sharedCount } from '../pacing/boards.js';
import { Card, type Winning } from './Card.js';
import { variables } from './css.js';
import './boards.css';

const SLOTS = [0, 1, 2, 3, 4];
const FLOP_SIZE = 3;

/** Stands for one of two boards, in that board's colour. */
export function RunBadge({ run }: { run: number }): ReactNode {
  return (
    <i className="run-badge" data-run={run} role="img" aria-label={t('felt.table.boardNumber', { run })}>
      {t.number(run)}
    </i>
  );
}

function slots(places: number[], board: CardText[], winning: Winning | undefined): ReactNode {
  return places.map((slot) => {
    const card = board[slot];
    return (
      <span key={slot} className="slot" style={variables({ '--order': slot < FLOP_SIZE ? slot : 0 })}>
        {card && <Card key={card} card={card} winning={winning} />}
      </span>
    );
  });
}

interface Props {
  view: TableView;
  /** The board that is being dealt. */
  run: number | null;
  winning: Winning | undefined;
  style: CSSProperties;
}

/** When a hand is run twice, the cards that both boards share keep their size, and the rest lie in two rows. */
export function Board({ view: { board, boards }, run, winning, style }: Props): ReactNode {
  const shared = boards ? sharedCount(boards) : SLOTS.length;
  return (
    <div
      className="board"
      style={style}
      role="group"
      aria-label={t('felt.table.board')}
      data-twice={boards !== undefined}
    >
      {slots(SLOTS.slice(0, shared), board, winning)}
      {boards && (
        <div className="runs">
          {boards.map((cards, index) => (
            <div key={index} className="run" data-resting={run !== null && run !== index + 1}>
              <RunBadge run={index + 1} />
              {slots(SLOTS.slice(shared), cards, winning)}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
