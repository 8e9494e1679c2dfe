import { useState, type ReactNode, type SyntheticEvent } from 'react';
import {
  awaitsStart,
  type GameTimes,
  type GuestList,
  type TableView,
} from '../../../../src/protocol/index.js';
import { Failure, Question } from '../../shared/components/Dialog.js';
import { inFormWords } from '../../shared/fields.js';
import { rich, t } from '../../shared/language/current.js';
import { useResource, useSubmission } from '../../shared/requests.js';
import type { TableSession } from '../session/table-session.js';

const GUESTS_REFRESH_MS = 10_000;

interface Props {
  session: TableSession;
  view: TableView;
}

/** As a `datetime-local` input has it. */
function localText(timeMs: number | undefined): string {
  if (timeMs === undefined) return '';
  return new Date(timeMs - new Date(timeMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function Times({ session, view }: Props): ReactNode {
  const [typed, setTyped] = useState<{ startsAt?: string; endsAt?: string }>({});
  const { busy, error, submit } = useSubmission();
  const field = (key: 'startsAt' | 'endsAt', label: string): ReactNode => (
    <label className="field">
      {label}
      <input
        type="datetime-local"
        className="input"
        value={typed[key] ?? localText(view[key])}
        onChange={(event) => setTyped({ ...typed, [key]: event.target.value })}
      />
    </label>
  );

  function move(event: SyntheticEvent): void {
    event.preventDefault();
    const { startsAt, endsAt } = typed;
    submit(async () => {
      const times: GameTimes = {
        startsAt: startsAt ? new Date(startsAt).toISOString() : undefined,
        endsAt: endsAt === '' ? null : endsAt && new Date(endsAt).toISOString(),
      };
      await session.request('PUT', 'times', times);
      setTyped({});
    });
  }

  return (
    <form onSubmit={move}>
      {awaitsStart(view) && field('startsAt', t('host.times.start'))}
      {field('endsAt', t('host.times.end'))}
      <Failure>{error && inFormWords(error)}</Failure>
      <button
        className="button"
        disabled={!typed.startsAt && typed.endsAt === undefined}
        aria-disabled={busy}
      >
        {t('host.times.move')}
      </button>
    </form>
  );
}

function Guests({ session, view }: Props): ReactNode {
  const { value } = useResource<GuestList>(`/v1/tables/${session.tableId}/guests`, GUESTS_REFRESH_MS);
  const [heir, setHeir] = useState<GuestList['guests'][number] | null>(null);
  const { error, submit } = useSubmission();
  function handOver(memberId: string): void {
    setHeir(null);
    submit(() => session.request('PUT', 'host', { memberId }));
  }
  return (
    <>
      <ul className="rows plain-list" aria-label={t('host.guests.title')}>
        {value?.guests.map((guest) => (
          <li key={guest.memberId} className="hosted">
            <bdi className="truncate">{guest.name}</bdi>
            <span className="soft">
              {guest.status === 'playing'
                ? t('host.guests.coming')
                : guest.memberId === view.hostId
                  ? t('host.guests.hosting')
                  : t('host.guests.invited')}
            </span>
            {view.hostId === session.memberId && guest.memberId !== view.hostId && (
              <button
                type="button"
                className="button"
                aria-label={t('host.handOver.to', { name: guest.name })}
                onClick={() => setHeir(guest)}
              >
                {t('host.handOver.button')}
              </button>
            )}
          </li>
        ))}
      </ul>
      <Failure>{error}</Failure>
      {heir && (
        <Question
          title={t('host.handOver.title')}
          onClose={() => setHeir(null)}
          yes={{ text: t('host.handOver.button'), choose: () => handOver(heir.memberId) }}
        >
          {rich('host.handOver.text', { name: <bdi>{heir.name}</bdi> })}
        </Question>
      )}
    </>
  );
}

/** For a host: the game's times, and who is coming to one that is scheduled. A running tournament's are fixed. */
export function Schedule({ session, view }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isScheduled = view.startsAt !== undefined;
  if (view.tournament?.stage === 'running') return null;
  return (
    <details className="schedule" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{isScheduled ? t('host.times.withGuests') : t('host.times.title')}</summary>
      {isOpen && <Times session={session} view={view} />}
      {isOpen && isScheduled && <Guests session={session} view={view} />}
    </details>
  );
}
