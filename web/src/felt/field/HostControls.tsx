import { useState, type ReactNode } from 'react';
import { MAX_CO_HOSTS, MAX_TALK_LENGTH, type CoHostsRequest } from '../../../../src/protocol/index.js';
import { Dialog, Failure, Question } from '../../shared/components/Dialog.js';
import { rich, t } from '../../shared/language/current.js';
import { useSubmission } from '../../shared/requests.js';
import { useStore } from '../../shared/use-store.js';
import { PeoplePanel } from '../panels/InvitePanel.js';
import { CardLanguage } from '../panels/CardLanguage.js';
import { Schedule } from '../panels/Schedule.js';
import { insist } from '../session/insist.js';
import { hidden } from './hidden.js';
import { useTournament } from './tournament-context.js';

function Announcement(): ReactNode {
  const { session, link } = useTournament().hall;
  const { talk } = session;
  const { draft, error, lines } = useStore(talk.state);
  const last = lines.at(-1);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        talk.say();
      }}
    >
      <div className="announce">
        <label className="field">
          {t('field.host.lineLabel')}
          <input
            type="text"
            className="input"
            dir="auto"
            autoComplete="off"
            enterKeyHint="send"
            maxLength={MAX_TALK_LENGTH}
            value={draft}
            onChange={(event) => talk.type(event.target.value)}
          />
        </label>
        <button className="button" disabled={link !== 'live'}>
          {t('field.host.sendButton')}
        </button>
        <p className="soft" role="status">
          {last ? rich('field.host.lastSent', { text: <bdi>{last.text}</bdi> }) : t('field.host.lineHint')}
        </p>
      </div>
      <Failure>{error}</Failure>
    </form>
  );
}

export function HostControls(): ReactNode {
  const { hall, tournament, field } = useTournament();
  const { session, scene, openPanel, closePanel } = hall;
  const { error, submit } = useSubmission();
  const [isNaming, setNaming] = useState(false);
  const [heir, setHeir] = useState<{ memberId: string; name: string } | null>(null);
  const isRegistering = tournament.stage === 'registering';
  const [pace, paceLabel] = isRegistering
    ? ['start', t('field.host.startButton')]
    : scene.view.pausedByHost
      ? ['resume', t('field.host.resumeButton')]
      : ['pause', t('field.host.pauseButton')];
  const coHostIds = field.coHosts.map(({ memberId }) => memberId);
  const nameCoHosts = (memberIds: string[]): Promise<void> =>
    insist('PUT', `/v1/tournaments/${session.tableId}/co-hosts`, { memberIds } satisfies CoHostsRequest);

  function changePace(): void {
    submit(async () => {
      await session.request('POST', pace);
      closePanel();
    });
  }
  async function addCoHost(memberId: string): Promise<undefined> {
    await nameCoHosts([...coHostIds, memberId]);
    setNaming(false);
  }
  function handOver(memberId: string): void {
    setHeir(null);
    submit(() => session.request('PUT', 'host', { memberId }));
  }

  if (isNaming) {
    return (
      <PeoplePanel
        title={t('field.host.appointCoHost')}
        labels={[t('field.host.appointButton'), t('field.host.appointed')]}
        send={addCoHost}
      >
        {t('field.host.coHostText')}
      </PeoplePanel>
    );
  }
  return (
    <Dialog title={t('field.host.title')} onClose={closePanel}>
      <p className="soft">{isRegistering ? t('field.host.startText') : t('field.host.pauseText')}</p>
      <Failure>{error}</Failure>
      <button type="button" className="button primary" onClick={changePace}>
        {paceLabel}
      </button>
      <Schedule session={session} view={scene.view} />
      <Announcement />
      <CardLanguage tableId={session.tableId} />
      {scene.view.hostId === session.memberId && (
        <>
          {field.coHosts.length > 0 && (
            <ul className="rows plain-list" aria-label={t('field.coHosts')}>
              {field.coHosts.map(({ memberId, name }) => (
                <li key={memberId} className="hosted">
                  <bdi className="truncate">{name}</bdi>
                  <button type="button" className="button" onClick={() => setHeir({ memberId, name })}>
                    {rich('field.host.makeHostButton', { name, hidden })}
                  </button>
                  <button
                    type="button"
                    className="button"
                    onClick={() => submit(() => nameCoHosts(coHostIds.filter((id) => id !== memberId)))}
                  >
                    {rich('field.host.removeCoHostButton', { name, hidden })}
                  </button>
                </li>
              ))}
            </ul>
          )}
          <button
            type="button"
            className="button"
            disabled={coHostIds.length >= MAX_CO_HOSTS}
            onClick={() => setNaming(true)}
          >
            {t('field.host.appointCoHost')}
          </button>
        </>
      )}
      <footer>
        <button type="button" className="button" onClick={() => openPanel('withdraw')}>
          {t('field.host.withdrawInvitationButton')}
        </button>
        <button type="button" className="button danger" onClick={() => openPanel('close')}>
          {isRegistering ? t('field.host.callOffButton') : t('field.host.stopButton')}
        </button>
      </footer>
      {heir && (
        <Question
          title={t('field.host.handOverQuestion')}
          onClose={() => setHeir(null)}
          yes={{ text: t('field.host.handOverConfirm'), choose: () => handOver(heir.memberId) }}
        >
          {rich('field.host.handOverText', { name: <bdi>{heir.name}</bdi> })}
        </Question>
      )}
    </Dialog>
  );
}

export function StopPanel(): ReactNode {
  const { hall, tournament } = useTournament();
  const paid = tournament.entry > 0;
  function choose(): void {
    hall.session.ask('POST', 'close');
    hall.closePanel();
  }
  if (tournament.stage === 'registering') {
    return (
      <Question
        title={t('field.host.callOffQuestion')}
        onClose={hall.closePanel}
        yes={{ text: t('field.host.callOffButton'), choose }}
      >
        {t('field.host.callOffText', { paid })}
      </Question>
    );
  }
  return (
    <Question
      title={t('field.host.stopQuestion')}
      onClose={hall.closePanel}
      yes={{ text: t('field.host.stopConfirm'), choose }}
    >
      {t('field.host.stopText', { paid })}
    </Question>
  );
}
