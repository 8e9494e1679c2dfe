import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { MAX_TALK_LENGTH, type TalkLine } from '../../../../src/protocol/index.js';
import { Dialog, Failure } from '../../shared/components/Dialog.js';
import { Icon } from '../../shared/components/Icon.js';
import { rich, t } from '../../shared/language/current.js';
import { useSettings } from '../../shared/settings.js';
import { useStore } from '../../shared/use-store.js';
import { isComposing } from '../dock/input.js';
import { useFelt } from '../felt-context.js';
import { ManageTalk } from './ManageTalk.js';
import { Said } from './Said.js';
import type { TalkState } from './table-talk.js';
import './talk.css';

const OVERHEARD_MS = 5000;

/** Leaves out the speakers whom the player has hidden. */
function useShownTalk(): TalkState {
  const state = useStore(useFelt().session.talk.state);
  const { hiddenSpeakerIds } = useSettings();
  return useMemo(() => {
    const isShown = ({ memberId }: TalkLine): boolean => !hiddenSpeakerIds.includes(memberId);
    const { lines, unread, latest } = state;
    return {
      ...state,
      lines: lines.filter(isShown),
      unread: unread.filter(isShown),
      latest: latest && isShown(latest) ? latest : null,
    };
  }, [state, hiddenSpeakerIds]);
}

/** A dialog silences the rest of the page, so inside one the lines are `live` themselves. */
export function Talk({ live = false }: { live?: boolean }): ReactNode {
  const { session, scene, link, onlyLooking } = useFelt();
  const { talk } = session;
  const { lines, unread, draft, error } = useShownTalk();
  const [managing, setManaging] = useState(false);
  const ref = useRef<HTMLDivElement>(null);

  // The sidebar holds one of these on every screen, but is only drawn on a wide one.
  useEffect(() => {
    if (unread.length > 0 && ref.current?.offsetParent) talk.markRead();
  }, [talk, unread]);

  return (
    <div className="talk" ref={ref}>
      <div className="log" tabIndex={0} role={live ? 'log' : 'group'} aria-label={t('felt.talk.lines')}>
        <ol className="plain-list">
          {lines.length === 0 && <li>{t('felt.talk.empty')}</li>}
          {lines.map((line) => (
            <li key={line.id}>
              <Said line={line} />
            </li>
          ))}
        </ol>
      </div>
      <Failure>{error}</Failure>
      <div className="talk-controls">
        {scene.view.status !== 'closed' && !onlyLooking && (
          <form
            onSubmit={(event) => {
              event.preventDefault();
              talk.say();
            }}
          >
            <input
              type="text"
              className="input"
              dir="auto"
              data-autofocus
              aria-label={t('felt.talk.placeholder')}
              placeholder={t('felt.talk.placeholder')}
              autoComplete="off"
              enterKeyHint="send"
              maxLength={MAX_TALK_LENGTH}
              value={draft}
              onChange={(event) => talk.type(event.target.value)}
              onKeyDown={(event) => {
                // Enter and Escape then choose or drop a word, and the line is not finished.
                const composing = isComposing(event.nativeEvent);
                if (composing && event.key === 'Enter') event.preventDefault();
                if (!composing && event.key === 'Escape') event.currentTarget.blur();
              }}
            />
            <button className="button" aria-label={t('felt.talk.send')} disabled={link !== 'live'}>
              <Icon name="send" />
            </button>
          </form>
        )}
        <button
          type="button"
          className="button"
          aria-label={t('felt.talk.manage')}
          title={t('felt.talk.manage')}
          onClick={() => setManaging(true)}
        >
          <Icon name="options" />
        </button>
      </div>
      {managing && <ManageTalk onClose={() => setManaging(false)} />}
    </div>
  );
}

export function TalkPanel(): ReactNode {
  return (
    <Dialog title={t('felt.talk.title')} onClose={useFelt().closePanel}>
      <Talk live />
    </Dialog>
  );
}

export function TalkButton(): ReactNode {
  const { openPanel } = useFelt();
  const { unread } = useShownTalk();
  return (
    <button
      type="button"
      className="button corner"
      data-corner="bottom-right"
      onClick={() => openPanel('talk')}
    >
      <Icon name="talk" /> {t('felt.talk.button')}{' '}
      {unread.length > 0 && (
        <span className="count">
          {rich('felt.talk.unread', {
            count: unread.length > 9 ? `${t.number(9)}+` : t.number(unread.length),
            hidden: (inside) => <span className="visually-hidden">{inside}</span>,
          })}
        </span>
      )}
    </button>
  );
}

/** Passes each new line over the header, where it covers no card, and reads it out. */
export function Overheard(): ReactNode {
  const { session, openPanel } = useFelt();
  const { talk } = session;
  const { latest } = useShownTalk();
  const { talkAlerts } = useSettings();
  useEffect(() => {
    if (!latest) return;
    const timer = setTimeout(() => talk.dropLatest(), OVERHEARD_MS);
    return () => clearTimeout(timer);
  }, [talk, latest]);

  return (
    <div className="overheard" aria-live="polite">
      {latest && talkAlerts && (
        <p key={latest.id} className="truncate" onClick={() => openPanel('talk')}>
          <Said line={latest} />
        </p>
      )}
    </div>
  );
}
