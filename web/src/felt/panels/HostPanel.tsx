import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { awaitsStart, type SeatView } from '../../../../src/protocol/index.js';
import { stakesInWords } from '../../shared/amounts.js';
import type { Method } from '../../shared/api.js';
import { AmountFields } from '../../shared/components/AmountFields.js';
import { Dialog, Failure, Question } from '../../shared/components/Dialog.js';
import { inFormWords, readFields, STAKES_FIELDS, type Texts } from '../../shared/fields.js';
import { rich, t } from '../../shared/language/current.js';
import { useSubmission } from '../../shared/requests.js';
import { useFelt } from '../felt-context.js';
import { CardLanguage } from './CardLanguage.js';
import { Schedule } from './Schedule.js';

type Command = (method: Method, path: string, body?: object) => void;

function Stakes({ command }: { command: Command }): ReactNode {
  const { rules, nextStakes, stakesAfterOrbit } = useFelt().scene.view;
  const [texts, setTexts] = useState<Texts>(() =>
    Object.fromEntries(
      STAKES_FIELDS.map(({ key }) => [key, t.number((nextStakes ?? stakesAfterOrbit ?? rules)[key])]),
    ),
  );
  const { amounts, error } = readFields(STAKES_FIELDS, texts);
  const standing = stakesAfterOrbit
    ? t('host.stakes.afterOrbit', { next: stakesInWords(stakesAfterOrbit), stakes: stakesInWords(rules) })
    : nextStakes
      ? t('host.stakes.nextHand', { stakes: stakesInWords(nextStakes) })
      : t('host.stakes.now', { stakes: stakesInWords(rules) });

  function change(event: SyntheticEvent): void {
    event.preventDefault();
    if (!error) command('PUT', 'stakes', amounts);
  }

  return (
    <form onSubmit={change}>
      <AmountFields fields={STAKES_FIELDS} texts={texts} onChange={setTexts} />
      <Failure>{error}</Failure>
      <button className="button" disabled={error !== undefined}>
        {t('host.stakes.change')}
      </button>
      <p className="soft" role="status">
        {standing} {t('host.stakes.askedFirst')}
      </p>
    </form>
  );
}

function Player({ seat, command }: { seat: SeatView; command: Command }): ReactNode {
  const { tournament } = useFelt().scene.view;
  const [doubted, setDoubted] = useState<'remove' | 'handOver' | null>(null);
  const { memberId, name } = seat;
  const maySitOut = !tournament && seat.timedOut && !seat.sittingOut;
  const isAbsent = seat.leaving || (tournament !== undefined && seat.sittingOut);
  const action = (label: string, disabled: boolean, onClick: () => void): ReactNode => (
    <button
      type="button"
      className="button"
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {label} <span className="visually-hidden">{name}</span>
    </button>
  );
  const confirm = (text: string, ...request: Parameters<Command>): { text: string; choose: () => void } => ({
    text,
    choose: () => {
      setDoubted(null);
      command(...request);
    },
  });

  return (
    <li className="hosted">
      <bdi className="truncate">{name}</bdi>
      {maySitOut &&
        action(t('host.player.sitOut'), seat.leaving, () => command('POST', `players/${memberId}/sit-out`))}
      {!seat.bot && action(t('host.player.makeHost'), isAbsent, () => setDoubted('handOver'))}
      {tournament?.stage !== 'running' &&
        action(t('host.player.remove'), seat.leaving, () => setDoubted('remove'))}
      {doubted === 'remove' && (
        <Question
          title={t('host.player.removeTitle')}
          onClose={() => setDoubted(null)}
          yes={confirm(t('host.player.remove'), 'DELETE', `players/${memberId}`)}
        >
          {tournament
            ? rich('host.player.removeEntrant', { name: <bdi>{name}</bdi> })
            : rich('host.player.removeSeated', { name: <bdi>{name}</bdi> })}
        </Question>
      )}
      {doubted === 'handOver' && (
        <Question
          title={t('host.handOver.title')}
          onClose={() => setDoubted(null)}
          yes={confirm(t('host.handOver.button'), 'PUT', 'host', { memberId })}
        >
          {rich('host.handOver.text', { name: <bdi>{name}</bdi> })}
        </Question>
      )}
    </li>
  );
}

export default function HostPanel(): ReactNode {
  const { session, scene, openPanel, closePanel } = useFelt();
  const { view } = scene;
  const { error, submit } = useSubmission();
  const others = view.seats.filter(({ memberId }) => memberId !== session.memberId);
  const command: Command = (method, path, body) => submit(() => session.request(method, path, body));
  const [pace, paceLabel] = awaitsStart(view)
    ? ['start', t('felt.startNow')]
    : view.pausedByHost
      ? ['resume', t('felt.resume')]
      : ['pause', t('host.pause')];

  function changePace(): void {
    submit(async () => {
      await session.request('POST', pace);
      closePanel();
    });
  }

  return (
    <Dialog title={t('felt.hostControls')} onClose={closePanel}>
      <p className="soft">{t('host.intro')}</p>
      <Failure>{error && inFormWords(error)}</Failure>
      <button type="button" className="button primary" onClick={changePace}>
        {paceLabel}
      </button>
      <Schedule session={session} view={view} />
      {!view.tournament && <Stakes command={command} />}
      {others.length > 0 && (
        <ul className="rows plain-list" aria-label={t('host.players')}>
          {others.map((seat) => (
            <Player key={seat.memberId} seat={seat} command={command} />
          ))}
        </ul>
      )}
      {view.rules.mode !== 'practice' && <CardLanguage tableId={session.tableId} />}
      <footer>
        <button type="button" className="button" onClick={() => openPanel('withdraw')}>
          {t('felt.withdraw.title')}
        </button>
        <button type="button" className="button danger" onClick={() => openPanel('close')}>
          {t('host.closeTable')}
        </button>
      </footer>
    </Dialog>
  );
}
