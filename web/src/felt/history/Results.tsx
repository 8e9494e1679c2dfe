import { useState, type ReactNode } from 'react';
import type { GameSummary } from '../../../../src/protocol/index.js';
import { Legend, LineChart } from '../../shared/chart/LineChart.js';
import { Dialog, Pending } from '../../shared/components/Dialog.js';
import { Net } from '../../shared/components/Net.js';
import { rich, t } from '../../shared/language/current.js';
import { useResource } from '../../shared/requests.js';
import { useFelt } from '../felt-context.js';
import { placeOf } from '../pacing/scene.js';
import './history.css';

function Summary({ summary }: { summary: GameSummary }): ReactNode {
  const { session, scene } = useFelt();
  const { view } = scene;
  const [picked, setPicked] = useState<number | null>(null);
  const lastHand = summary.handNumbers.at(-1) ?? 0;
  const rows = summary.players
    .map((player, index) => ({ ...player, index, placing: placeOf(view, player.memberId) }))
    .sort((a, b) => (a.placing?.place ?? 0) - (b.placing?.place ?? 0));

  return (
    <div className="results">
      <LineChart
        label={t('history.results.chart', { hand: lastHand })}
        steps={summary.handNumbers}
        end={t('felt.hand', { hand: lastHand })}
        lines={summary.players.map(({ stacks }) => stacks)}
        picked={picked}
      />
      <table className="standings">
        <thead className="eyebrow">
          <tr>
            <th scope="col">{t('history.results.player')}</th>
            <th scope="col">{view.tournament ? t('history.results.place') : t('history.results.hands')}</th>
            <th scope="col">{view.tournament ? t('history.results.prize') : t('history.results.net')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ memberId, name, hands, net, index, placing }) => (
            <tr key={memberId} data-own={memberId === session.memberId}>
              <th scope="row">
                <Legend index={index} name={name} picked={picked} onPick={setPicked} />
              </th>
              <td>
                {view.tournament
                  ? placing
                    ? t('common.ordinal', { place: placing.place })
                    : t('history.results.stillPlaying')
                  : t.number(hands)}
              </td>
              <td>{view.tournament ? placing && <b>{t.number(placing.prize)}</b> : <Net amount={net} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Results(): ReactNode {
  const { value: summary, error } = useResource<GameSummary>(useFelt().session.path('summary'));
  if (!summary) return <Pending error={error} />;
  if (summary.hands === 0) return <p className="soft">{t('history.results.none')}</p>;
  return <Summary summary={summary} />;
}

export function ResultsPanel(): ReactNode {
  return (
    <Dialog title={t('felt.results')} size="wide" onClose={useFelt().closePanel}>
      <Results />
    </Dialog>
  );
}

/** Takes the table's place once it has closed. */
export function GameOver(): ReactNode {
  const { tournament, handNumber } = useFelt().scene.view;
  const winners = tournament?.places.filter(({ place }) => place === 1) ?? [];
  return (
    <section className="game-over" aria-labelledby="results-title" tabIndex={0}>
      <div className="panel">
        <h2 id="results-title">
          {winners.length === 1
            ? rich('history.results.winner', { name: <bdi>{winners[0]?.name}</bdi> })
            : t('history.results.after', { count: handNumber })}
        </h2>
        <Results />
      </div>
    </section>
  );
}
