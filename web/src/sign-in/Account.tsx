import type { ReactNode } from 'react';
import type { SignInState, SignInTrouble } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { Message } from '../shared/components/Message.js';
import { WayIn } from '../shared/components/WayIn.js';
import { rich, t } from '../shared/language/current.js';
import { useSubmission } from '../shared/requests.js';
import { clearToken } from '../shared/session.js';

const TROUBLES = Object.keys({
  unavailable: 0,
  refused: 0,
  expired: 0,
  missing_claim: 0,
  not_employee: 0,
  deactivated: 0,
  not_joined: 0,
} satisfies Record<SignInTrouble, 0>) as SignInTrouble[];

/** The sign-in page, opened without a link. */
export function Account({
  state: { method, session },
  next,
}: {
  state: SignInState;
  next: string;
}): ReactNode {
  const { error, submit } = useSubmission();
  const code = new URLSearchParams(location.search).get('trouble');
  const trouble = TROUBLES.filter((each) => each === code).map((each) => t(`signIn.trouble.${each}`))[0];
  const wayIn = { method, next, anotherAccount: code === 'not_employee' };

  async function signOut(): Promise<void> {
    await api('DELETE', '/v1/sign-in/session');
    clearToken();
    location.replace('/sign-in');
  }

  if (!session) {
    return (
      <Message title={t('page.signedOut')} actions={<WayIn {...wayIn} />}>
        {trouble ?? t('page.howToGetALink')}
      </Message>
    );
  }
  const actions = (
    <>
      <a className="button primary" href={next}>
        {t('signIn.continueButton')}
      </a>
      {method === 'oidc' && !session.joining && <WayIn {...wayIn} primary={false} />}
      <button type="button" className="button" onClick={() => submit(signOut)}>
        {t('common.signOut')}
      </button>
      <Failure>{error}</Failure>
    </>
  );
  return (
    <Message title={t('signIn.signedInAs', { name: session.name })} actions={actions}>
      {session.joining === null
        ? trouble
        : rich('signIn.finishJoining', { name: <bdi>{session.joining}</bdi> })}
    </Message>
  );
}
