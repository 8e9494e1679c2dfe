import { useEffect, useState, type ReactNode } from 'react';
import {
  MAX_NAME_LENGTH,
  type MemberList,
  type WithdrawnInvitations,
} from '../../../../src/protocol/index.js';
import { api, messageOf } from '../../shared/api.js';
import { Avatar } from '../../shared/components/Avatar.js';
import { Dialog, Failure } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { useResource } from '../../shared/requests.js';
import { useFelt } from '../felt-context.js';
import { seatOf } from '../pacing/scene.js';

const TYPING_PAUSE_MS = 200;

interface Props {
  title: string;
  /** On a person's button, before and after it is pressed. */
  labels: [string, string];
  /** Gives the reason if it could not be done. */
  send: (memberId: string, name: string) => Promise<string | undefined>;
  children: ReactNode;
}

/** Finds colleagues who are not seated, and does one thing to each that is picked. */
export function PeoplePanel({ title, labels, send, children }: Props): ReactNode {
  const { session, scene, closePanel } = useFelt();
  const [text, setText] = useState('');
  const [query, setQuery] = useState('');
  const [done, setDone] = useState<string[]>([]);
  const found = useResource<MemberList>(`/v1/members?${new URLSearchParams({ query }).toString()}`);
  const [error, setError] = useState<string | null>(null);
  const people = found.value?.members.filter(
    ({ memberId }) => memberId !== session.memberId && !seatOf(scene.view, memberId),
  );

  useEffect(() => {
    const timer = setTimeout(() => setQuery(text.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  function pick(memberId: string, name: string): void {
    if (done.includes(memberId)) return;
    setError(null);
    send(memberId, name).then(
      (refusal) => (refusal ? setError(refusal) : setDone((before) => [...before, memberId])),
      (failure: unknown) => setError(messageOf(failure)),
    );
  }

  return (
    <Dialog title={title} onClose={closePanel}>
      <label className="field">
        {t('felt.invite.find')}
        <input
          type="search"
          className="input"
          data-autofocus
          maxLength={MAX_NAME_LENGTH}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      <Failure>{found.error ? messageOf(found.error) : error}</Failure>
      <ul className="people plain-list">
        {people?.length === 0 && <li className="soft">{t('felt.invite.nobody')}</li>}
        {people?.map(({ memberId, name }) => (
          <li key={memberId}>
            <Avatar memberId={memberId} name={name} />
            <bdi className="truncate">{name}</bdi>
            <button
              type="button"
              className="button"
              aria-disabled={done.includes(memberId)}
              onClick={() => pick(memberId, name)}
            >
              {labels[done.includes(memberId) ? 1 : 0]} <span className="visually-hidden">{name}</span>
            </button>
          </li>
        ))}
      </ul>
      <p className="soft">{children}</p>
    </Dialog>
  );
}

export function InvitePanel(): ReactNode {
  const { session } = useFelt();

  async function invite(memberId: string, name: string): Promise<string | undefined> {
    await session.request('POST', 'invitations', { memberIds: [memberId] });
    const { memberIds } = await api<WithdrawnInvitations>('GET', session.path('invitations/withdrawn'));
    if (!memberIds.includes(memberId)) return undefined;
    return t('felt.invite.wasWithdrawn', { name });
  }

  return (
    <PeoplePanel
      title={t('felt.invite.title')}
      labels={[t('felt.invite.button'), t('felt.invite.done')]}
      send={invite}
    >
      {t('felt.invite.text')}
    </PeoplePanel>
  );
}

export function WithdrawPanel(): ReactNode {
  const { session } = useFelt();
  return (
    <PeoplePanel
      title={t('felt.withdraw.title')}
      labels={[t('felt.withdraw.button'), t('felt.withdraw.done')]}
      send={(memberId) => session.request('DELETE', `invitations/${memberId}`).then(() => undefined)}
    >
      {t('felt.withdraw.text')}
    </PeoplePanel>
  );
}
