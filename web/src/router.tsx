import { Component, type ComponentType, type ReactNode } from 'react';
import { Message } from './shared/components/Message.js';
import { t } from './shared/language/current.js';
import { lazyWith, Worded } from './shared/language/loading.js';

export interface PageProps {
  /** What the groups of the page's pattern matched. */
  params: string[];
}

// Each page is a chunk of its own. Pages are joined by ordinary links, so the browser keeps the history.
const PAGES: [RegExp, ComponentType<PageProps>][] = [
  [/^\/(?:lobby\/?)?$/, lazyWith(['lobby'], () => import('./lobby/LobbyPage.js'))],
  [/^\/tables\/([\w-]+)\/?$/, lazyWith(['felt'], () => import('./felt/FeltPage.js'))],
  [/^\/leagues\/([\w-]+)\/?$/, lazyWith(['office', 'league'], () => import('./league/LeaguePage.js'))],
  [/^\/sign-in\/?$/, lazyWith(['signIn'], () => import('./sign-in/SignInPage.js'))],
  [/^\/finance\/?$/, lazyWith(['office', 'finance'], () => import('./finance/FinancePage.js'))],
  [/^\/admin\/?$/, lazyWith(['office', 'admin'], () => import('./admin/AdminPage.js'))],
  [/^\/your-poker\/?$/, lazyWith(['office', 'own'], () => import('./own/OwnPokerPage.js'))],
  [/^\/your-chips\/?$/, lazyWith(['office'], () => import('./balance/BalancePage.js'))],
  [/^\/limits\/?$/, lazyWith(['office', 'own'], () => import('./limits/LimitsPage.js'))],
];

/** A page's chunk can be gone after an upgrade, and a reload fetches the new one. */
class OfferReload extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <Worded>
        <PageFailed />
      </Worded>
    );
  }
}

export function Router(): ReactNode {
  for (const [pattern, Page] of PAGES) {
    const match = pattern.exec(location.pathname);
    if (match) {
      return (
        <OfferReload>
          <Page params={match.slice(1)} />
        </OfferReload>
      );
    }
  }
  return (
    <Worded>
      <NoSuchPage />
    </Worded>
  );
}

function PageFailed(): ReactNode {
  return (
    <Message title={t('common.pageFailed.title')} link={{ href: location.href, text: t('common.reload') }}>
      {t('common.pageFailed.text')}
    </Message>
  );
}

function NoSuchPage(): ReactNode {
  return (
    <Message title={t('common.noSuchPage.title')} link={{ href: '/lobby', text: t('common.goToLobby') }}>
      {t('common.noSuchPage.text')}
    </Message>
  );
}
