import type { ReactNode } from 'react';
import type { SignInState } from '../../../../src/protocol/index.js';
import { t } from '../language/current.js';
import { useResource } from '../requests.js';
import { WayIn } from './WayIn.js';
import icon from '../icon.svg';

interface Props {
  title: string;
  link?: { href: string; text: string };
  /** Shown ahead of `link`, which then stands back. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** A whole page that says one thing. */
export function Message({ title, link, actions, children }: Props): ReactNode {
  return (
    <main className="message">
      <img src={icon} alt="" width={56} height={56} />
      <h1>{title}</h1>
      <p className="soft">{children}</p>
      {actions}
      {link && (
        <a className={actions ? 'button' : 'button primary'} href={link.href}>
          {link.text}
        </a>
      )}
    </main>
  );
}

/** Whoever holds a link sees that person's cards and spends their chips, so nobody can ask for another's. */
export function SignedOut(): ReactNode {
  const { value } = useResource<SignInState>('/v1/sign-in');
  return (
    <Message
      title={t('page.signedOut')}
      actions={<WayIn method={value?.method} next={location.pathname + location.search} />}
    >
      {t('page.howToGetALink')}
    </Message>
  );
}
