import { Fragment, type ReactNode } from 'react';
import { bombPotAhead, sayHand, type PotAward, type TableView } from '../../../../src/protocol/index.js';
import { shortChips } from '../../shared/amounts.js';
import { rich, t } from '../../shared/language/current.js';
import { awardsOnShow } from '../pacing/boards.js';
import { winnerAt } from '../pacing/log.js';
import { handInPlay, winningsOf, type Scene } from '../pacing/scene.js';
import { RunBadge } from './Board.js';

interface Prize {
  pot: 'halfMain' | 'halfSide' | 'main' | 'side' | 'amount';
  amount: string;
}

/** An amount, unless the pots go different ways. Then each seat shows its own. */
function prizeOf(award: PotAward, { awards, pot, pots }: TableView): Prize {
  const winnersOf = ({ winners }: PotAward): string => winners.map(({ chair }) => chair).join();
  const amount = shortChips(award.amount);
  if (award.run) {
    if (pots.length < 2) return { pot: 'amount', amount };
    return { pot: award.index === 0 ? 'halfMain' : 'halfSide', amount };
  }
  if (pot === 0 && awards.every((each) => winnersOf(each) === winnersOf(award))) {
    return { pot: 'amount', amount: shortChips(awards.reduce((total, each) => total + each.amount, 0)) };
  }
  return { pot: award.index === 0 ? 'main' : 'side', amount };
}

function winnerOf({ winners }: PotAward, { view, log }: Scene): string {
  const chair = winners[0]?.chair ?? 0;
  const winner = view.seats.find((seat) => seat.chair === chair && winningsOf(view, seat) > 0);
  return winner?.name ?? winnerAt(log, view.handNumber, chair) ?? t('felt.seat.number', { seat: chair + 1 });
}

function Result({ award, scene }: { award: PotAward; scene: Scene }): ReactNode {
  const hand = award.winners[0]?.hand;
  const prize = prizeOf(award, scene.view);
  return (
    <p className="result">
      <strong>
        {award.run && <RunBadge run={award.run} />}
        {award.winners.length > 1
          ? t('felt.caption.split', { ...prize, count: award.winners.length })
          : rich('felt.caption.wins', {
              ...prize,
              name: <bdi className="truncate">{winnerOf(award, scene)}</bdi>,
            })}
      </strong>
      {hand && <span className="truncate">{sayHand(t, hand)}</span>}
    </p>
  );
}

function BothResults({ awards, scene }: { awards: PotAward[]; scene: Scene }): ReactNode {
  return (
    <p className="result" data-both>
      {awards.map((award, index) => {
        const hand = award.winners[0]?.hand;
        return (
          <span key={index}>
            <RunBadge run={index + 1} />{' '}
            <bdi className="truncate">
              {award.winners.length > 1 ? t('felt.caption.splitPot') : winnerOf(award, scene)}
            </bdi>{' '}
            <span className="truncate">{hand && sayHand(t, hand)}</span>
          </span>
        );
      })}
    </p>
  );
}

function SidePots({ pots: [main, ...sides] }: Pick<TableView, 'pots'>): ReactNode {
  const amounts = sides.map(({ amount }, index) => (
    <Fragment key={index}>
      {index > 0 && ' · '}
      <b>{shortChips(amount, sides.length > 4 ? 1000 : undefined)}</b>
    </Fragment>
  ));
  return (
    <p className="side-pots">
      {rich('felt.caption.pots', { main: <b>{shortChips(main?.amount ?? 0)}</b>, sides: <>{amounts}</> })}
    </p>
  );
}

function News({ headline, detail }: { headline: string; detail: string }): ReactNode {
  return (
    <p className="news">
      <strong>{headline}</strong> <span>{detail}</span>
    </p>
  );
}

/** The one thing under the board that matters most just now. */
export function Caption({ scene }: { scene: Scene }): ReactNode {
  const { view, runOut } = scene;
  const awards = awardsOnShow(view);
  const [award] = awards;
  if (awards.length > 1) return <BothResults awards={awards} scene={scene} />;
  if (award) return <Result key={`${award.run} ${award.index}`} award={award} scene={scene} />;
  if (view.boards && runOut)
    return (
      <News
        key={runOut}
        headline={t('felt.caption.runTwice', { run: runOut })}
        detail={t('felt.caption.runTwiceDetail')}
      />
    );
  if (view.pots.length > 1) return <SidePots pots={view.pots} />;
  if (!handInPlay(view)) return null;
  if (view.bombPot)
    return <News headline={t('felt.caption.bombPot')} detail={t('felt.caption.bombPotDetail')} />;
  const bombPot = bombPotAhead(view);
  return (
    bombPot && (
      <News
        headline={t('felt.caption.nextBombPot')}
        detail={t('felt.caption.nextBombPotDetail', { ante: shortChips(bombPot.ante) })}
      />
    )
  );
}
