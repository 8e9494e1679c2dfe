import { useEffect, useRef, useState, type ComponentType, type ReactNode } from 'react';
import { Choice } from '../../shared/components/Choice.js';
import { DownloadButton } from '../../shared/components/DownloadButton.js';
import { rich, t } from '../../shared/language/current.js';
import { useStore } from '../../shared/use-store.js';
import { formatSpan, formatTime, gameName } from '../../shared/words.js';
import { GameTitle, LobbyLink, Tool } from '../Header.js';
import { Notices } from '../Notices.js';
import { useTurnAlerts } from '../alerts.js';
import { ONLY_LOOKING, registration, type Standing } from '../dock/standing.js';
import { isHosting } from '../pacing/scene.js';
import { Figures, LevelBoard } from './Clocks.js';
import { Prizes, Schedule, Tables } from './Details.js';
import { Podium } from './Podium.js';
import { StandingsList } from './StandingsList.js';
import { useTournament, type TournamentState } from './tournament-context.js';
import { factsOf, outcomeOf } from './wording.js';
import './overview.css';

type Part = 'standings' | 'tables' | 'prizes' | 'schedule';
const PARTS: Record<Part, ComponentType> = {
  standings: StandingsList,
  tables: Tables,
  prizes: Prizes,
  schedule: Schedule,
};

const LINES_SHOWN = 5;
/** A part that begins further down the screen than this is scrolled to. */
const LOWEST_TOP = 0.6;

function standingOf({ hall, tournament, field, entry, go, enter, withdraw }: TournamentState): Standing {
  if (hall.onlyLooking) return ONLY_LOOKING;
  const { stage } = tournament;
  if (entry.status === 'reserved') return { note: t('field.own.waitingForWallet') };
  if (entry.status === 'out') {
    return {
      note: outcomeOf(entry, tournament),
      offer: entry.mayEnter ? { label: t('field.own.reEnterButton'), take: enter } : undefined,
    };
  }
  if (entry.status === 'in') {
    if (stage === 'registering') {
      return {
        note: t('field.own.registered'),
        also: { label: t('field.own.unregisterButton'), take: withdraw },
      };
    }
    const { rank, stack } = entry;
    return {
      note: rank === null ? t('field.own.stillIn') : t('field.own.rank', { rank, stack }),
      offer: { label: t('field.own.goToTableButton'), take: () => go('home') },
    };
  }
  if (entry.mayEnter)
    return { note: registration(tournament), offer: { label: t('field.own.registerButton'), take: enter } };
  if (stage === 'finished' || stage === 'cancelled') return {};
  return {
    note: field.registrationOpen ? t('field.own.full') : t('field.own.tooLate'),
  };
}

function OwnStanding(): ReactNode {
  const state = useTournament();
  const { note, offer, also } = standingOf(state);
  const action = offer ?? also;
  if (!note) return null;
  return (
    <section
      className="own-standing panel"
      aria-label={t('field.own.label')}
      data-won={state.entry.prize > 0}
    >
      <p role="status">{note}</p>
      {action && (
        <button
          key={action.label}
          type="button"
          className={offer ? 'button primary' : 'button'}
          onClick={action.take}
        >
          {action.label}
        </button>
      )}
    </section>
  );
}

function HostsLines(): ReactNode {
  const { lines } = useStore(useTournament().hall.session.talk.state);
  return (
    <section className="hosts-lines panel" aria-labelledby="lines-title" hidden={lines.length === 0}>
      <h2 id="lines-title" className="eyebrow">
        {t('field.hostsLinesTitle')}
      </h2>
      <ol className="plain-list" aria-live="polite">
        {lines
          .slice(-LINES_SHOWN)
          .reverse()
          .map(({ id, at, name, text }) => (
            <li key={id}>
              <bdi>{text}</bdi>
              <small className="soft">
                <bdi>{name}</bdi> · {formatTime(at)}
              </small>
            </li>
          ))}
      </ol>
    </section>
  );
}

function Terms(): ReactNode {
  const { hall, tournament, field, entry } = useTournament();
  const { bounty, lateLevels, reEntries, breakEverySeconds, breakSeconds, coHosts } = field;
  const terms: [string, ReactNode][] = [
    [
      t('field.terms.entryPrice'),
      tournament.entry > 0 ? t.number(tournament.entry) : t('field.terms.freeOfCharge'),
    ],
    [t('field.terms.bounty'), bounty > 0 && t.number(bounty)],
    [t('field.fact.startingStack'), t.number(tournament.startingStack)],
    [
      t('field.terms.mostEntries'),
      t('field.terms.mostEntriesAtTables', {
        entries: field.maxEntries,
        seats: hall.scene.view.rules.chairs,
      }),
    ],
    [t('field.terms.levelLength'), formatSpan(tournament.levelSeconds)],
    [
      t('field.terms.lateEntry'),
      lateLevels > 0 ? t('field.terms.lateLevels', { levels: lateLevels }) : t('field.terms.noLateEntry'),
    ],
    [t('field.terms.reEntries'), reEntries > 0 && t('field.terms.reEntriesEach', { count: reEntries })],
    [
      t('field.terms.breaks'),
      breakEverySeconds > 0
        ? t('field.terms.breakAfterEach', {
            length: formatSpan(breakSeconds),
            interval: formatSpan(breakEverySeconds),
          })
        : t('field.terms.noBreaks'),
    ],
    [
      t('field.coHosts'),
      coHosts.length > 0 && coHosts.map(({ memberId, name }) => <bdi key={memberId}>{name}</bdi>),
    ],
  ];
  return (
    <section className="terms panel" aria-labelledby="terms-title">
      <h2 id="terms-title" className="eyebrow">
        {t('field.terms.title')}
      </h2>
      <Figures facts={terms.filter(([, value]) => Boolean(value))} />
      {tournament.stage !== 'registering' && entry.status !== 'none' && (
        <>
          <DownloadButton path={hall.session.path('hands.phhs?hands=own')}>
            {t('field.downloadPhhButton')}
          </DownloadButton>
          <DownloadButton path={hall.session.path('hands.txt?hands=own')}>
            {t('field.downloadTrackerButton')}
          </DownloadButton>
        </>
      )}
    </section>
  );
}

function Parts(): ReactNode {
  const [chosen, choose] = useState<Part | null>(null);
  const section = useRef<HTMLElement>(null);
  const part = chosen ?? 'standings';
  const Shown = PARTS[part];
  const names = {
    standings: t('field.part.standings'),
    tables: t('field.part.tables'),
    prizes: t('field.part.prizes'),
    schedule: t('field.part.schedule'),
  };
  // On a phone the choice is at the foot of the screen, and what it shows is below that.
  useEffect(() => {
    const top = section.current?.getBoundingClientRect().top ?? 0;
    if (chosen && top > innerHeight * LOWEST_TOP) section.current?.scrollIntoView();
  }, [chosen]);
  return (
    <section ref={section} className="parts panel" aria-label={names[part]}>
      <Choice label={t('field.part.chooserLabel')} options={names} value={part} onChange={choose} />
      <Shown />
    </section>
  );
}

export function Overview(): ReactNode {
  const { hall, tournament, field, go } = useTournament();
  const { view } = hall.scene;
  const isOver = view.status === 'closed';
  useTurnAlerts(null, false, gameName(view));

  return (
    <div className="overview">
      <header className="room-header">
        <LobbyLink />
        <div className="room-title">
          <GameTitle view={view} />
          <p className="soft truncate">{rich('field.hostedBy', { host: <bdi>{view.hostName}</bdi> })}</p>
        </div>
        <Tool icon="screen" label={t('field.bigScreenButton')} onClick={() => go('clock')} />
        {!isOver && !hall.onlyLooking && (
          <Tool icon="invite" label={t('field.inviteButton')} onClick={() => hall.openPanel('invite')} />
        )}
        {isHosting(view, hall.session.memberId) && (
          <Tool icon="host" label={t('field.hostControlsButton')} onClick={() => hall.openPanel('host')} />
        )}
      </header>
      <main>
        <section className="marquee" aria-label={t('field.nowLabel')}>
          {isOver ? <Podium /> : <LevelBoard />}
          {tournament.stage !== 'cancelled' && <Figures facts={factsOf(tournament, field)} />}
        </section>
        <OwnStanding />
        <HostsLines />
        <Parts />
        <Terms />
        <Notices />
      </main>
    </div>
  );
}
