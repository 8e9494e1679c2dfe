import {
  Suspense,
  use,
  useEffect,
  useEffectEvent,
  useState,
  type ComponentType,
  type ReactNode,
} from 'react';
import { t } from '../shared/language/current.js';
import { lazyWith } from '../shared/language/loading.js';
import { useSettings } from '../shared/settings.js';
import { gameName } from '../shared/words.js';
import { ActionLog, Announcer, LogPanel } from './ActionLog.js';
import { OnlyLooking } from './AsAdmin.js';
import { Header } from './Header.js';
import { Notices } from './Notices.js';
import { useTurnAlerts, useWakeLock } from './alerts.js';
import { DealMark } from './deal-check/DealMark.js';
import { Dock } from './dock/Dock.js';
import { FeltContext, useFelt, type Felt, type PanelName, type Surroundings } from './felt-context.js';
import { joinIfAsked } from './joining.js';
import { sharesOnShow } from './pacing/odds.js';
import { isHosting, seatOf, type Scene } from './pacing/scene.js';
import { BuyInPanel } from './panels/BuyInPanel.js';
import { InvitePanel, WithdrawPanel } from './panels/InvitePanel.js';
import { OptionsPanel } from './panels/OptionsPanel.js';
import { RankingsPanel } from './panels/RankingsPanel.js';
import { ClosePanel, LeavePanel } from './panels/departures.js';
import { useSecondClickGuard } from './second-click.js';
import type { SessionState } from './session/session-state.js';
import type { TableSession } from './session/table-session.js';
import { Table } from './table/Table.js';
import { Overheard, Talk, TalkButton, TalkPanel } from './talk/Talk.js';
import { Level, LevelButton, TournamentPanel } from './tournament/Standings.js';
import { useEquities } from './use-equities.js';
import './room.css';
import './panels/panels.css';

const GameOver = lazyWith(['history'], async () => ({
  default: (await import('./history/Results.js')).GameOver,
}));

const PANELS: Record<PanelName, ComponentType> = {
  buyIn: BuyInPanel,
  close: ClosePanel,
  deals: lazyWith(['deals'], () => import('./deal-check/DealsPanel.js')),
  history: lazyWith(['history'], () => import('./history/HistoryPanel.js')),
  host: lazyWith(['host'], () => import('./panels/HostPanel.js')),
  invite: InvitePanel,
  leave: LeavePanel,
  log: LogPanel,
  options: OptionsPanel,
  rankings: RankingsPanel,
  results: lazyWith(['history'], async () => ({
    default: (await import('./history/Results.js')).ResultsPanel,
  })),
  talk: TalkPanel,
  tournament: TournamentPanel,
  withdraw: WithdrawPanel,
};

const HOST_PANELS: (PanelName | null)[] = ['close', 'host', 'withdraw'];

/** These fetch names of their own. */
const NAMING_PANELS: (PanelName | null)[] = ['history', 'invite', 'results', 'withdraw'];

function Stage(): ReactNode {
  const { session, scene, shares, erasures, around } = useFelt();
  const { status, handNumber, tournament } = scene.view;
  const table = (
    <Table
      scene={scene}
      shares={shares}
      memberId={session.memberId}
      serverNow={session.serverNow}
      lull={around?.lull}
    />
  );
  if (status === 'closed' && handNumber > 0 && !around) {
    return (
      <Suspense fallback={table}>
        <GameOver key={erasures} />
      </Suspense>
    );
  }
  return (
    <div className="stage">
      {table}
      {tournament && status !== 'closed' && <LevelButton tournament={tournament} />}
      <DealMark />
      <TalkButton />
    </div>
  );
}

function Sidebar(): ReactNode {
  const { tournament, status } = useFelt().scene.view;
  return (
    <aside className="sidebar" aria-label={t('felt.sidebar')}>
      {tournament && status !== 'closed' && (
        <div className="panel">
          <Level tournament={tournament} />
        </div>
      )}
      <div className="panel" data-part="log">
        <h2 className="eyebrow">{t('felt.log.title')}</h2>
        <ActionLog />
      </div>
      <div className="panel" data-part="talk">
        <h2 className="eyebrow">{t('felt.talk.title')}</h2>
        <Talk />
      </div>
    </aside>
  );
}

interface Props {
  session: TableSession;
  state: SessionState;
  scene: Scene;
  around?: Surroundings;
}

/** The whole felt: the table, with its header, controls, log and panels around it. */
export function Room({ session, state, scene, around }: Props): ReactNode {
  const { fourColourDeck } = useSettings();
  const [panel, setPanel] = useState<PanelName | null>(null);
  const seat = scene.you.seatId === null ? undefined : seatOf(scene.view, session.memberId);
  const equities = useEquities(session, scene.runOut === null ? null : scene.view.handNumber);
  const felt: Felt = {
    ...state,
    session,
    scene,
    seat,
    shares: sharesOnShow(scene, equities),
    onlyLooking: use(OnlyLooking),
    around,
    openPanel: setPanel,
    closePanel: () => setPanel(null),
  };
  if (HOST_PANELS.includes(panel) && !isHosting(scene.view, session.memberId)) setPanel(null);
  const Panel = panel && PANELS[panel];

  const offered = scene.view.heldChairs.some(
    ({ memberId, reason }) => memberId === session.memberId && reason === 'waitingList',
  );
  useTurnAlerts(scene.prompt, offered, around?.title ?? gameName(scene.view));
  useWakeLock(seat !== undefined && !scene.view.rules.slow);
  const guardSecondClick = useSecondClickGuard();
  const onArrival = useEffectEvent(() => joinIfAsked(felt));
  useEffect(() => onArrival(), []);

  return (
    <FeltContext value={felt}>
      <div className="room" data-four-colour={fourColourDeck} onClickCapture={guardSecondClick}>
        <Header />
        {around?.progress}
        <main>
          <Stage />
          <Dock />
          <Notices />
          <Overheard />
          <Announcer />
        </main>
        <Sidebar />
        <Suspense>{Panel && <Panel key={NAMING_PANELS.includes(panel) ? state.erasures : 0} />}</Suspense>
      </div>
    </FeltContext>
  );
}
