import { useEffect, useState, type ReactNode } from 'react';
import { t } from '../shared/language/current.js';
import { formatTime } from '../shared/words.js';
import { useTimeLeft } from './countdown.js';
import { useDealChecks } from './deal-check/DealMark.js';
import { useFelt } from './felt-context.js';

const NOTICE_MS = 8000;
const LAST_HANDS_MS = 5 * 60_000;

/** Said once as the end comes near. The header has the time from then on. */
function LastHands({ endsAt }: { endsAt: number }): ReactNode {
  const { session, scene } = useFelt();
  const leftMs = useTimeLeft(session.serverNow, endsAt);
  const stage = leftMs === 0 ? 'over' : leftMs <= LAST_HANDS_MS ? 'near' : 'far';
  const isTournament = scene.view.rules.mode === 'tournament';
  useEffect(() => {
    const time = formatTime(endsAt);
    if (stage === 'near')
      session.notify(
        isTournament ? t('felt.notice.lastHandsRanked', { time }) : t('felt.notice.lastHands', { time }),
      );
    if (stage === 'over') session.notify(t('felt.notice.timeUp'));
  }, [session, stage, endsAt, isTournament]);
  return null;
}

/** Stays until the player has looked at it. */
function DealFailure(): ReactNode {
  const { openPanel } = useFelt();
  const failure = useDealChecks().find(({ outcome }) => outcome === 'failed');
  const [seenHand, setSeenHand] = useState(0);
  if (!failure || failure.handNumber === seenHand) return null;
  return (
    <p className="alarm" role="alert">
      {t('felt.notice.dealFailed', { hand: failure.handNumber })} {failure.reason}{' '}
      <button
        type="button"
        className="button"
        onClick={() => {
          setSeenHand(failure.handNumber);
          openPanel('deals');
        }}
      >
        {t('felt.notice.details')}
      </button>
    </p>
  );
}

function Rewind(): ReactNode {
  const { rewind, scene } = useFelt();
  const [isRead, setRead] = useState(false);
  if (rewind === 'onHold') {
    return <p className="on-hold">{t('felt.notice.onHold')}</p>;
  }
  if (rewind === null || isRead) return null;
  return (
    <p className="lasting">
      {t('felt.notice.rewound')}{' '}
      {scene.view.rules.mode === 'practice' ? t('felt.notice.betsBack') : t('felt.notice.chipsBack')}{' '}
      <button type="button" className="button" onClick={() => setRead(true)}>
        {t('felt.notice.ok')}
      </button>
    </p>
  );
}

export function Notices(): ReactNode {
  const { session, scene, link, rewind, notice, unanswered, timeout } = useFelt();
  const { endsAt, status } = scene.view;
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => session.notify(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [session, notice]);

  return (
    <div className="notices" role="status">
      <Rewind />
      {endsAt !== undefined && status !== 'closed' && <LastHands endsAt={endsAt} />}
      {unanswered && rewind !== 'onHold' && (
        <p className="unanswered">
          {t(`felt.noAnswer.${unanswered}`)} {t('felt.notice.stillTrying')}
        </p>
      )}
      {link === 'reconnecting' && rewind !== 'onHold' && (
        <p className="reconnecting">{t('felt.notice.reconnecting')}</p>
      )}
      {timeout && (
        <p className="lasting">
          {timeout.text}{' '}
          <button type="button" className="button" onClick={() => session.dismissTimeout()}>
            {t('felt.notice.ok')}
          </button>
        </p>
      )}
      {notice && <p>{notice.text}</p>}
      <DealFailure />
    </div>
  );
}
