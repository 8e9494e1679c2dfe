import {
  Suspense,
  use,
  useEffect,
  useEffectEvent,
  useState,
  type ComponentType,
  type ReactNode,
} from 'react';
import { messageOf } from '../../shared/api.js';
import { Message } from '../../shared/components/Message.js';
import { t } from '../../shared/language/current.js';
import { lazyWith } from '../../shared/language/loading.js';
import { useStore } from '../../shared/use-store.js';
import { gameName } from '../../shared/words.js';
import { OnlyLooking } from '../AsAdmin.js';
import { useTurnAlerts } from '../alerts.js';
import { FeltContext, type Felt, type PanelName } from '../felt-context.js';
import { sitWithFreeChips, takeJoinRequest } from '../joining.js';
import { isHosting, type Scene } from '../pacing/scene.js';
import { BuyInPanel } from '../panels/BuyInPanel.js';
import { InvitePanel, WithdrawPanel } from '../panels/InvitePanel.js';
import type { SessionState } from '../session/session-state.js';
import type { TableSession } from '../session/table-session.js';
import { BigScreen } from './BigScreen.js';
import { FieldTable } from './FieldTable.js';
import { Overview } from './Overview.js';
import { Escort } from './escort.js';
import { TournamentContext, useTournament, type TournamentState } from './tournament-context.js';
import './field.css';

const PANELS: Partial<Record<PanelName, ComponentType>> = { buyIn: BuyInPanel, invite: InvitePanel };
const HOST_PANELS: typeof PANELS = {
  ...PANELS,
  close: lazyWith([], async () => ({ default: (await import('./HostControls.js')).StopPanel })),
  host: lazyWith(['host'], async () => ({ default: (await import('./HostControls.js')).HostControls })),
  withdraw: WithdrawPanel,
};

/** Calls back a player who is looking at something other than their table. */
function OwnTurn({ own }: { own: TableSession }): ReactNode {
  const { hall, go } = useTournament();
  const prompt = useStore(own.state).scene?.prompt ?? null;
  useTurnAlerts(prompt, false, gameName(hall.scene.view));
  if (!prompt) return null;
  return (
    <p className="own-turn" role="alert">
      {t('field.yourTurn')}
      <button type="button" className="button" onClick={() => go('home')}>
        {t('field.yourTurn.playButton')}
      </button>
    </p>
  );
}

interface Props {
  /** Watches the tournament's own id. */
  session: TableSession;
  state: SessionState;
  scene: Scene;
}

/** A tournament of many tables: its overview, its clock, and the felt of any of its tables. */
export default function Tournament({ session, state, scene }: Props): ReactNode {
  const [escort] = useState(() => new Escort(session));
  const { place, entry, own, watched } = useStore(escort.state);
  const [panel, setPanel] = useState<PanelName | null>(null);
  const { tournament } = scene.view;
  useEffect(() => escort.start(), [escort]);

  function change(request: Promise<void>): void {
    request.then(
      () => escort.refreshEntry(),
      (error: unknown) => session.notify(messageOf(error)),
    );
  }
  function enter(): void {
    escort.go('home');
    if (tournament?.entry === 0) change(sitWithFreeChips(session));
    else setPanel('buyIn');
  }
  function closePanel(): void {
    if (panel === 'buyIn') escort.refreshEntry();
    setPanel(null);
  }

  const onNews = useEffectEvent(() => {
    const known = escort.state.get().entry;
    if (known && takeJoinRequest() && known.mayEnter) enter();
  });
  useEffect(() => escort.state.subscribe(() => onNews()), [escort]);

  const table = place === 'home' ? own : watched;
  if (!tournament?.field || !entry) return <Message title={t('field.opening')} />;

  const hall: Felt = {
    shares: [],
    ...state,
    session,
    scene,
    seat: undefined,
    onlyLooking: use(OnlyLooking),
    openPanel: setPanel,
    closePanel,
  };
  const value: TournamentState = {
    hall,
    tournament,
    field: tournament.field,
    entry,
    own,
    go: (next) => escort.go(next),
    enter,
    withdraw: () => change(session.request('DELETE', 'seats/me')),
  };
  const Panel = panel && (isHosting(scene.view, session.memberId) ? HOST_PANELS : PANELS)[panel];

  return (
    <TournamentContext value={value}>
      <FeltContext value={hall}>
        <div className="tournament">
          {place === 'clock' ? (
            <BigScreen />
          ) : table ? (
            <FieldTable key={table.tableId} session={table} />
          ) : (
            <Overview />
          )}
          {own && own !== table && <OwnTurn own={own} />}
          <Suspense>{Panel && <Panel />}</Suspense>
        </div>
      </FeltContext>
    </TournamentContext>
  );
}
