import type { ReactElement } from 'react';
import type { DemoToken } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { t } from '../shared/language/current.js';
import { setToken } from '../shared/session.js';

const PAGES = [
  { path: '/lobby', page: 'lobby', roles: [] },
  { path: '/finance', page: 'finance', roles: ['finance'] },
  { path: '/admin', page: 'admin', roles: ['admin'] },
] as const;

/** In the demo, going to a page is all that it takes to get the role that it needs. */
export async function tokenFor(name: string, destination: string | null): Promise<string> {
  const roles = PAGES.find(({ path }) => destination?.startsWith(path))?.roles ?? [];
  return (await api<DemoToken>('POST', '/v1/demo/tokens', { name, roles })).token;
}

export function PageLinks({ name }: { name: string }): ReactElement {
  function go(path: string): void {
    // Should the demo be away, the page itself says so.
    void tokenFor(name, path)
      .then(setToken, () => undefined)
      .then(() => location.assign(path));
  }

  return (
    <nav className="page-links" aria-label={t('demo.pages.label')}>
      {PAGES.map(({ path, page }) => (
        <a
          key={path}
          className="button quiet"
          href={path}
          onClick={(event) => {
            if (event.ctrlKey || event.metaKey || event.shiftKey) return;
            event.preventDefault();
            go(path);
          }}
        >
          {t(`demo.pages.${page}`)}
        </a>
      ))}
    </nav>
  );
}
