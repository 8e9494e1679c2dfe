import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { DemoMessage } from '../../../src/protocol/index.js';
import icon from '../shared/icon.svg';
import { Avatar } from '../shared/components/Avatar.js';
import { rich, t } from '../shared/language/current.js';
import { Composer } from './Composer.js';
import { PageLinks } from './PageLinks.js';
import { Post } from './Post.js';
import { PrivateViewPost } from './PrivateViewPost.js';
import { useConversation } from './use-conversation.js';

/** Someone who has scrolled further up than this is reading, and is not pulled down by a new message. */
const FOLLOW_WITHIN_PX = 80;

export function Conversation({ onSignOut }: { onSignOut: () => void }): ReactElement {
  const { conversation, offline, refresh } = useConversation(onSignOut);
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const messages = conversation?.messages;
  const views = conversation?.views;

  // A view stays at the foot, but for an answer that has come since it changed, which would otherwise be out of sight.
  const last = messages?.at(-1);
  const isFreshAnswer = last?.private && last.author === null && last.id > (conversation?.viewsAfter ?? 0);
  const split = views?.length && isFreshAnswer ? -1 : Infinity;
  const post = (message: DemoMessage): ReactElement => (
    <Post key={message.id} message={message} onPressed={follow} />
  );

  function follow(): void {
    following.current = true;
    refresh();
  }

  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [messages, views]);

  return (
    <div className="workspace">
      <aside className="sidebar" aria-label={t('demo.sidebar.label')}>
        <p className="brand">
          <img src={icon} alt="" width={28} height={28} />
          {t('demo.brand')}
        </p>
        <h2>{t('demo.sidebar.people')}</h2>
        <ul className="plain-list">
          {conversation?.people.map(({ memberId, name }) => (
            <li key={memberId}>
              <Avatar memberId={memberId} name={name} />
              <bdi className="truncate">{name}</bdi>
              {memberId === conversation.you.memberId && (
                <span className="you">{t('demo.sidebar.youBadge')}</span>
              )}
            </li>
          ))}
        </ul>
      </aside>

      <main className="channel">
        <header>
          <h1># breakroom</h1>
          <bdi className="truncate soft">{conversation?.you.name}</bdi>
          <button className="button quiet" onClick={onSignOut}>
            {t('demo.changeNameButton')}
          </button>
        </header>
        {conversation && <PageLinks name={conversation.you.name} />}

        <div
          ref={log}
          className="messages"
          role="log"
          aria-label={t('demo.messages.label')}
          aria-busy={!conversation}
          tabIndex={0}
          onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
            following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_WITHIN_PX;
          }}
        >
          <section className="intro">
            <h2>{t('demo.intro.title')}</h2>
            <p className="soft">
              {rich('demo.intro.text', {
                practiceCommand: <code>/poker practice</code>,
                tableCommand: <code>/poker 5/10</code>,
                tournamentCommand: <code>/poker tournament 49 bots</code>,
                link: (inside) => (
                  <a href="/" target="_blank" rel="noopener">
                    {inside}
                  </a>
                ),
              })}
            </p>
          </section>
          {messages?.slice(0, split).map(post)}
          {views?.map((view) => (
            <PrivateViewPost key={view.tableId} view={view} onPressed={follow} />
          ))}
          {messages?.slice(split).map(post)}
        </div>

        <p className="offline" role="status">
          {offline && t('demo.offline')}
        </p>
        <Composer onSent={follow} />
      </main>
    </div>
  );
}
