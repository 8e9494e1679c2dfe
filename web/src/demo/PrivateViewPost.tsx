import { useEffect, useState, type ReactElement } from 'react';
import { LONGEST_LIVE_TURN_MS, type PrivateView } from '../../../src/protocol/index.js';
import icon from '../shared/icon.svg';
import { t } from '../shared/language/current.js';
import { formatDue } from '../shared/words.js';
import { ViewButtons } from './ViewButtons.js';
import './private-view.css';

export function PrivateViewPost({
  view,
  onPressed,
}: {
  view: PrivateView;
  onPressed: () => void;
}): ReactElement {
  const { title, cards, hand, board, secondBoard, lines, recent, status, deadline, buttons, amount } = view;
  return (
    <article className="post private view-post">
      <img className="avatar" src={icon} alt="" />
      <div>
        <p className="byline">
          <bdi className="author truncate">Breakroom</bdi>
          <span className="badge">{t('demo.post.appBadge')}</span>
          <span>{t('demo.post.private')}</span>
        </p>
        <section className="table-card private-view" aria-label={t('demo.view.label', { title })}>
          <div className="body">
            <h3 dir="auto">{title}</h3>
            <Lines label={t('demo.view.seats')} lines={lines} />
            <Lines label={t('demo.view.recent')} lines={recent} className="recent soft" />
          </div>
          {/* Next to the buttons, so that a phone shows both at once. */}
          <div className="baize" hidden={cards.length + board.length === 0}>
            <div className="dealt">
              <Cards label={t('demo.view.ownCards')} cards={cards} />
              <Cards
                label={secondBoard ? t('demo.view.numberedBoard', { run: 1 }) : t('demo.view.board')}
                cards={board}
              />
              <Cards label={t('demo.view.numberedBoard', { run: 2 })} cards={secondBoard ?? []} />
            </div>
            {hand && <p>{hand}</p>}
          </div>
          <div className="body">
            <p className={deadline === null ? undefined : 'own-turn'}>
              {status} {deadline !== null && <TimeLeft deadline={deadline} />}
            </p>
            <ViewButtons buttons={buttons} amount={amount} onPressed={onPressed} />
          </div>
        </section>
      </div>
    </article>
  );
}

function Cards({ label, cards }: { label: string; cards: string[] }): ReactElement | false {
  return (
    cards.length > 0 && (
      <div>
        <p aria-hidden="true">{label}</p>
        <ul className="plain-list" aria-label={label}>
          {cards.map((card) => (
            <li key={card} className={/[♥♦]/.test(card) ? 'red' : undefined}>
              {card}
            </li>
          ))}
        </ul>
      </div>
    )
  );
}

function Lines({
  label,
  lines,
  className = '',
}: {
  label: string;
  lines: string[];
  className?: string;
}): ReactElement | false {
  return (
    lines.length > 0 && (
      <ul className={`plain-list ${className}`} aria-label={label}>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    )
  );
}

function TimeLeft({ deadline }: { deadline: number }): ReactElement {
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = window.setInterval(() => setNowMs(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  if (deadline - nowMs > LONGEST_LIVE_TURN_MS)
    return <span>{t('demo.view.due', { when: formatDue(deadline) })}</span>;
  return (
    <span role="timer" aria-live="off">
      {t('demo.view.secondsLeft', { seconds: Math.max(0, Math.floor((deadline - nowMs) / 1000)) })}
    </span>
  );
}
