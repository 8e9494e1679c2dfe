import { useState, type ReactNode } from 'react';
import type { MuteList } from '../../../../src/protocol/index.js';
import { messageOf, type Method } from '../../shared/api.js';
import { Dialog, Failure } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { useResource } from '../../shared/requests.js';
import { changeSettings, useSettings } from '../../shared/settings.js';
import { useStore } from '../../shared/use-store.js';
import { useFelt } from '../felt-context.js';
import { Said } from './Said.js';

interface SwitchProps {
  isOn: boolean;
  /** What pressing does while it is off, and while it is on. */
  labels: [string, string];
  name: string;
  onPress: () => void;
}

function Switch({ isOn, labels, name, onPress }: SwitchProps): ReactNode {
  return (
    <button type="button" className={isOn ? 'button primary' : 'button'} onClick={onPress}>
      {labels[isOn ? 1 : 0]} <span className="visually-hidden">{name}</span>
    </button>
  );
}

/** Anyone hides a speaker from themselves. The server lists the muted only to those who may moderate. */
export function ManageTalk({ onClose }: { onClose: () => void }): ReactNode {
  const { session, scene } = useFelt();
  const { lines } = useStore(session.talk.state);
  const { hiddenSpeakerIds } = useSettings();
  const [version, setVersion] = useState(0);
  const [failure, setFailure] = useState<unknown>();
  const mutes = useResource<MuteList>(session.path('mutes'), undefined, version);
  const muted = mutes.value?.mayModerate ? mutes.value.people : undefined;
  const error = failure ?? mutes.error;
  const speakers = new Map([...lines, ...(muted ?? [])].map(({ memberId, name }) => [memberId, name]));
  speakers.delete(session.memberId);

  function moderate(method: Method, route: string): void {
    setFailure(undefined);
    session.request(method, route).then(() => setVersion((last) => last + 1), setFailure);
  }

  function toggleHidden(memberId: string): void {
    const others = hiddenSpeakerIds.filter((id) => id !== memberId);
    changeSettings({
      hiddenSpeakerIds: hiddenSpeakerIds.includes(memberId) ? others : [...others, memberId],
    });
  }

  return (
    <Dialog title={t('felt.talk.manage')} onClose={onClose}>
      <p className="soft">
        {t('felt.talk.hidingText')} {muted && t('felt.talk.mutingText')}
      </p>
      <Failure>{error ? messageOf(error) : null}</Failure>
      <ul className="plain-list talk-list" aria-label={t('felt.talk.people')}>
        {speakers.size === 0 && <li>{t('felt.talk.nobody')}</li>}
        {[...speakers]
          .sort(([, a], [, b]) => a.localeCompare(b, t.locale))
          .map(([id, name]) => {
            const isMuted = muted?.some(({ memberId }) => memberId === id) ?? false;
            return (
              <li key={id}>
                <bdi className="truncate">{name}</bdi>
                <Switch
                  isOn={hiddenSpeakerIds.includes(id)}
                  labels={[t('felt.talk.hide'), t('felt.talk.show')]}
                  name={name}
                  onPress={() => toggleHidden(id)}
                />
                {muted && scene.view.status !== 'closed' && (
                  <Switch
                    isOn={isMuted}
                    labels={[t('felt.talk.mute'), t('felt.talk.unmute')]}
                    name={name}
                    onPress={() => moderate(isMuted ? 'DELETE' : 'PUT', `mutes/${id}`)}
                  />
                )}
              </li>
            );
          })}
      </ul>
      {muted && lines.length > 0 && (
        <ol className="plain-list talk-list" aria-label={t('felt.talk.lineList')}>
          {lines.map((line) => (
            <li key={line.id}>
              <span>
                <Said line={line} />
              </span>
              <button
                type="button"
                className="button danger"
                onClick={() => moderate('DELETE', `talk/${line.id}`)}
              >
                {t('felt.talk.remove')} <span className="visually-hidden">{line.text}</span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </Dialog>
  );
}
