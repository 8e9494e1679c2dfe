import type { ReactNode } from 'react';
import type { SignInState } from '../../../../src/protocol/index.js';
import { t } from '../language/current.js';

interface Props {
  method: SignInState['method'] | undefined;
  next: string;
  primary?: boolean;
  /** Else the provider would send the same account back without a word. */
  anotherAccount?: boolean;
}

/** The link that starts a sign-in, where there is one. Identity providers do not let themselves be framed. */
export function WayIn({ method, next, primary = true, anotherAccount = false }: Props): ReactNode {
  if (!method || window.top !== window) return null;
  const query = `?next=${encodeURIComponent(next).replaceAll('%2F', '/')}${anotherAccount ? '&account=other' : ''}`;
  return (
    <a
      className={primary ? 'button primary' : 'button'}
      href={(method === 'demo' ? '/' : '/v1/sign-in/oidc') + query}
    >
      {t(method === 'demo' ? 'page.signInButton' : 'page.companySignInButton')}
    </a>
  );
}
