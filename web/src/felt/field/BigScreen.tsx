import type { ReactNode } from 'react';
import type { StandingsPage } from '../../../../src/protocol/index.js';
import { shortChips } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';
import { useStore } from '../../shared/use-store.js';
import { gameName } from '../../shared/words.js';
import { GameTitle, Tool } from '../Header.js';
import { Notices } from '../Notices.js';
import { useTurnAlerts, useWakeLock } from '../alerts.js';
import { Figures, LevelBoard } from './Clocks.js';
import { Podium } from './Podium.js';
import { useTournament } from './tournament-context.js';
import { useLive } from './use-live.js';
import { factsOf } from './wording.js';
import './big-screen.css';

const ROWS = 5;

function Ladder({ title, rows }: { title: string; rows: [ReactNode, string][] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <section className="ladder" aria-label={title}>
      <h2>{title}</h2>
      <ol className="plain-list">
        {rows.map(([who, amount], index) => (
          <li key={index}>
            <bdi className="truncate">{who}</bdi> <strong>{amount}</strong>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Leaders(): ReactNode {
  const rows = useLive<StandingsPage>(`/standings?limit=${ROWS}`, true).value?.rows ?? [];
  const leaders = rows.filter(({ place }) => place === null);
  return (
    <Ladder
      title={t('field.screen.chipLeaders')}
      rows={leaders.map(({ name, stack }) => [name, shortChips(stack)])}
    />
  );
}

/** The clock for a screen on the wall. It never shows a card, whoever is signed in there. */
export function BigScreen(): ReactNode {
  const { hall, tournament, field, go } = useTournament();
  const { view } = hall.scene;
  const line = useStore(hall.session.talk.state).lines.at(-1);
  const isOver = view.status === 'closed';
  const prizes = tournament.prizes.slice(0, ROWS).filter((prize) => prize > 0);
  useTurnAlerts(null, false, gameName(view));
  useWakeLock(!isOver);

  function toggleFullScreen(): void {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => hall.session.notify(t('field.screen.noFullScreen')));
  }

  return (
    <main className="big-screen">
      <header>
        <Tool icon="back" label={t('field.screen.backButton')} onClick={() => go('overview')} />
        <GameTitle view={view} />
        {document.fullscreenEnabled && (
          <Tool icon="screen" label={t('field.screen.fullScreenButton')} onClick={toggleFullScreen} />
        )}
      </header>
      {isOver ? <Podium /> : <LevelBoard />}
      {!isOver && (
        <div className="ladders">
          {tournament.stage === 'running' && <Leaders />}
          <Ladder
            title={t('field.part.prizes')}
            rows={prizes.map((prize, index) => [t('common.ordinal', { place: index + 1 }), t.number(prize)])}
          />
        </div>
      )}
      {tournament.stage !== 'cancelled' && <Figures facts={factsOf(tournament, field)} />}
      <div className="last-line" role="status">
        {line && (
          <p key={line.seq}>
            <bdi>{line.name}</bdi> <bdi>{line.text}</bdi>
          </p>
        )}
      </div>
      <Notices />
    </main>
  );
}
