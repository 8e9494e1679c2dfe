import { Suspense, useEffect, useState, type ReactNode } from 'react';
import { feltPath, type Me } from '../../../src/protocol/index.js';
import type { PageProps } from '../router.js';
import { failedWith, messageOf } from '../shared/api.js';
import { Message, SignedOut } from '../shared/components/Message.js';
import { t } from '../shared/language/current.js';
import { lazyWith } from '../shared/language/loading.js';
import { useResource } from '../shared/requests.js';
import { useStore } from '../shared/use-store.js';
import { AsAdmin } from './AsAdmin.js';
import { Room } from './Room.js';
import { TableSession } from './session/table-session.js';

const Tournament = lazyWith(['field'], () => import('./field/Tournament.js'));

interface Props {
  tableId: string;
  memberId: string;
  onTournamentTable: (tournamentId: string) => void;
}

function Connected({ tableId, memberId, onTournamentTable }: Props): ReactNode {
  const [session] = useState(() => new TableSession(tableId, memberId));
  const state = useStore(session.state);

  useEffect(() => {
    session.feed.open();
    return () => session.feed.close();
  }, [session]);

  // One of a tournament's tables is seen through the tournament, which knows where its players go next.
  const tournamentId = state.scene?.view.playing?.tournamentId;
  useEffect(() => {
    if (!tournamentId) return;
    history.replaceState(history.state, '', `${feltPath(tournamentId)}?table=${tableId}`);
    onTournamentTable(tournamentId);
  }, [tournamentId, tableId, onTournamentTable]);

  if (state.link === 'signedOut') return <SignedOut />;
  if (state.link === 'notFound' && state.rewind === 'onHold') {
    return (
      <Message title={t('felt.page.gone')} link={{ href: '/lobby', text: t('common.goToLobby') }}>
        {t('felt.page.goneText')}
      </Message>
    );
  }
  if (state.link === 'notFound') {
    return (
      <Message title={t('felt.page.notOpen')} link={{ href: '/lobby', text: t('common.goToLobby') }}>
        {t('felt.page.notOpenText')}
      </Message>
    );
  }
  if (!state.scene || tournamentId) {
    return (
      <Message title={t('felt.page.opening')}>
        {state.link === 'reconnecting' && t('felt.page.stillTrying')}
      </Message>
    );
  }
  if (state.scene.view.tournament?.field) {
    return (
      <Suspense fallback={<Message title={t('felt.page.opening')} />}>
        <Tournament session={session} state={state} scene={state.scene} />
      </Suspense>
    );
  }
  return <Room session={session} state={state} scene={state.scene} />;
}

export default function FeltPage({ params: [asked = ''] }: PageProps): ReactNode {
  const [tableId, setTableId] = useState(asked.toLowerCase());
  const { value: me, error } = useResource<Me>('/v1/me');
  if (failedWith(error, 401)) return <SignedOut />;
  if (!me) return <Message title={t('felt.page.opening')}>{error !== undefined && messageOf(error)}</Message>;
  const felt = (
    <Connected key={tableId} tableId={tableId} memberId={me.memberId} onTournamentTable={setTableId} />
  );
  if (!me.roles.includes('admin')) return felt;
  return (
    <AsAdmin tableId={tableId} fallback={<Message title={t('felt.page.opening')} />}>
      {felt}
    </AsAdmin>
  );
}
