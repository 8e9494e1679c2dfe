import type { ReactElement } from 'react';
import { pathOf, sayTimes, type DemoMessage } from '../../../src/protocol/index.js';
import { Avatar } from '../shared/components/Avatar.js';
import { t } from '../shared/language/current.js';
import { formatTime, formatWhen } from '../shared/words.js';
import { TableCardView } from './TableCardView.js';
import { ViewButtons } from './ViewButtons.js';
import icon from '../shared/icon.svg';

export function Post({ message, onPressed }: { message: DemoMessage; onPressed: () => void }): ReactElement {
  const { author, at, text, links, buttons, card, thread } = message;
  const times = sayTimes(t, message, formatWhen);
  return (
    <article className={message.private ? 'post private' : 'post'}>
      {author === null ? <img className="avatar" src={icon} alt="" /> : <Avatar {...author} />}
      <div>
        <p className="byline">
          <bdi className="author truncate">{author?.name ?? 'Breakroom'}</bdi>
          {author === null && <span className="badge">{t('demo.post.appBadge')}</span>}
          <time dateTime={at}>{formatTime(Date.parse(at))}</time>
          {message.private && <span>{t('demo.post.private')}</span>}
        </p>
        {text && (
          <p className="text" dir="auto">
            {text}
          </p>
        )}
        {times && <p className="text">{times}</p>}
        {links.length > 0 && (
          <ul className="links plain-list">
            {links.map(({ tableId, label, ...link }) => (
              <li key={tableId}>
                <a href={pathOf({ tableId, ...link })}>{label}</a>
              </li>
            ))}
          </ul>
        )}
        {buttons && <ViewButtons buttons={buttons} onPressed={onPressed} />}
        {card && <TableCardView card={card} onPressed={onPressed} />}
        {thread.length > 0 && (
          <details className="thread">
            <summary>{t('demo.post.thread', { count: thread.length })}</summary>
            {thread.map((note) => (
              <p key={note} lang={card?.locale} className="text" dir="auto">
                {note}
              </p>
            ))}
          </details>
        )}
      </div>
    </article>
  );
}
