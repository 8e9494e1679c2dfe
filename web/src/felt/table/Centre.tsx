import type { ReactNode } from 'react';
import { awaitsStart, type TableView } from '../../../../src/protocol/index.js';
import { shortChips } from '../../shared/amounts.js';
import { rich, t } from '../../shared/language/current.js';
import { moment } from '../../shared/words.js';
import type { Scene } from '../pacing/scene.js';
import { Board } from './Board.js';
import { Caption } from './Caption.js';
import type { Winning } from './Card.js';
import { placed, variables } from './css.js';
import type { Layout } from './geometry.js';

/** What the table is waiting for, when it is not for a player. */
export type Lull = [headline: ReactNode, detail: string];

function lullOf(view: TableView): Lull | null {
  const { status, pausedByHost, startsAt, tournament } = view;
  if (status === 'paused')
    return [t('felt.table.paused'), pausedByHost ? t('felt.table.untilHost') : t('felt.table.untilBack')];
  if (status === 'closed' || !awaitsStart(view)) return null;
  const prizes = tournament?.prizes
    .filter((prize) => prize > 0)
    .slice(0, 3)
    .map((prize, index) => t('felt.table.prize', { place: index + 1, prize: shortChips(prize) }));
  return [
    startsAt === undefined ? t('felt.table.registering') : t('felt.table.starts', moment(startsAt)),
    prizes?.join(' · ') ?? '',
  ];
}

interface Props {
  scene: Scene;
  layout: Layout;
  winning: Winning | undefined;
  lull: Lull | null | undefined;
}

export function Centre({ scene, layout, winning, lull: given }: Props): ReactNode {
  const { view } = scene;
  const lull = given ?? lullOf(view);
  return (
    <div className="centre" style={variables({ '--u': `${layout.centreUnit}px` })}>
      {view.pot > 0 && (
        <p className="pot" style={placed(layout.pot)}>
          {rich('felt.table.pot', { amount: <b>{shortChips(view.pot)}</b> })}
        </p>
      )}
      <Board view={view} run={scene.runOut} winning={winning} style={placed(layout.board)} />
      <div className="caption" style={placed(layout.caption)}>
        <Caption scene={scene} />
      </div>
      {lull && (
        <p
          className="lull"
          style={placed(view.board.length > 0 ? layout.pot : layout.board)}
          data-small={view.board.length > 0}
        >
          <strong>{lull[0]}</strong> <span>{lull[1]}</span>
        </p>
      )}
    </div>
  );
}
