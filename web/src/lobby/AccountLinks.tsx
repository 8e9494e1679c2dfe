import type { ReactNode } from 'react';
import type { Me, Role } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { t } from '../shared/language/current.js';
import { useSubmission } from '../shared/requests.js';
import { clearToken } from '../shared/session.js';

const PAGES: {
  href: string;
  name: 'yourPoker' | 'yourChips' | 'yourLimits' | 'finance' | 'admin';
  role?: Role;
}[] = [
  { href: '/your-poker', name: 'yourPoker' },
  { href: '/your-chips', name: 'yourChips' },
  { href: '/limits', name: 'yourLimits' },
  { href: '/finance', name: 'finance', role: 'finance' },
  { href: '/admin', name: 'admin', role: 'admin' },
];

async function signOut(): Promise<void> {
  await api('DELETE', '/v1/sign-in/session');
  clearToken();
  location.assign('/sign-in');
}

export function AccountLinks({ me }: { me: Me }): ReactNode {
  const { busy, error, submit } = useSubmission();
  return (
    <nav className="account-links" aria-label={t('lobby.account.label')}>
      {PAGES.filter(({ role }) => !role || me.roles.includes(role)).map(({ href, name }) => (
        <a key={href} className="button quiet" href={href}>
          {t(`lobby.account.${name}`)}
        </a>
      ))}
      <button type="button" className="button quiet" aria-disabled={busy} onClick={() => submit(signOut)}>
        {t('lobby.account.signOutButton')}
      </button>
      <Failure>{error}</Failure>
    </nav>
  );
}
