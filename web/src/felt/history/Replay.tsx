import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { PastHand } from '../../../../src/protocol/index.js';
import { Dialog, Pending } from '../../shared/components/Dialog.js';
import { DownloadButton } from '../../shared/components/DownloadButton.js';
import { Icon, type IconName } from '../../shared/components/Icon.js';
import { t } from '../../shared/language/current.js';
import { useResource } from '../../shared/requests.js';
import { LogEntry } from '../ActionLog.js';
import { useFelt } from '../felt-context.js';
import { sharesInWords, sharesOnShow } from '../pacing/odds.js';
import { Table } from '../table/Table.js';
import { useEquities } from '../use-equities.js';
import { scenesOf } from './replay.js';

function Steps({ hand }: { hand: PastHand }): ReactNode {
  const { session, scene: live } = useFelt();
  const [scenes] = useState(() => scenesOf(hand, live.view));
  const [step, setStep] = useState(0);
  const equities = useEquities(session, scenes.some(({ runOut }) => runOut) ? hand.handNumber : null);
  const scene = scenes[step];
  const last = scenes.length - 1;
  if (!scene) return null;

  const go = (to: number): void => setStep(Math.max(0, Math.min(last, to)));
  const move = (icon: IconName, label: string, to: number): ReactNode => (
    <button
      type="button"
      className={icon === 'forward' ? 'button primary' : 'button'}
      aria-label={label}
      title={label}
      aria-disabled={to === step || to < 0 || to > last}
      autoFocus={icon === 'forward'}
      onClick={() => go(to)}
    >
      <Icon name={icon} />
    </button>
  );
  function onKeyDown(event: KeyboardEvent): void {
    const to = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    go(to);
  }
  const shares = sharesOnShow(scene, equities);
  const latest = scene.log.at(-1);

  return (
    <div className="replay" onKeyDown={onKeyDown}>
      <Table scene={scene} shares={shares} memberId={session.memberId} serverNow={session.serverNow} />
      <div className="replay-controls">
        <p className="replay-line" role="status">
          {latest && <LogEntry line={latest} />}
          {shares.length > 0 && <span className="visually-hidden">{sharesInWords(scene, shares)}</span>}
        </p>
        <input
          type="range"
          className="slider"
          aria-label={t('history.replay.step')}
          aria-valuetext={t('history.replay.stepOf', { step: step + 1, steps: scenes.length })}
          max={last}
          value={step}
          onChange={(event) => go(event.target.valueAsNumber)}
        />
        <div className="replay-buttons">
          {move('first', t('history.replay.first'), 0)}
          {move('back', t('history.replay.previous'), step - 1)}
          {move('forward', t('history.replay.next'), step + 1)}
          {move('last', t('history.replay.last'), last)}
          <DownloadButton path={session.path(`hands/${hand.handNumber}.phh`)}>
            {t('history.replay.downloadPhh')}
          </DownloadButton>
          <DownloadButton path={session.path(`hands/${hand.handNumber}.txt`)}>
            {t('history.replay.downloadForTracker')}
          </DownloadButton>
        </div>
      </div>
    </div>
  );
}

export function Replay({ handNumber, onClose }: { handNumber: number; onClose: () => void }): ReactNode {
  const { value: hand, error } = useResource<PastHand>(useFelt().session.path(`hands/${handNumber}`));
  return (
    <Dialog title={t('history.replay.title', { hand: handNumber })} size="full" onClose={onClose}>
      {hand ? <Steps hand={hand} /> : <Pending error={error} />}
    </Dialog>
  );
}
