import type { ReactNode } from 'react';
import type { SignInState, SignInTrouble } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { Message } from '../shared/components/Message.js';
import { WayIn } from '../shared/components/WayIn.js';
import { t } from '../shared/language/current.js';
import { useSubmission } from '../shared/requests.js';
import { clearToken } from '../shared/session.js';

const TROUBLES = new Map<string | null, string>(
  Object.entries({
    unavailable: 'Your company’s sign-in cannot be reached just now. Try again in a moment.',
    refused: 'Your company’s sign-in did not confirm who you are.',
    expired: 'That sign-in took too long, or began in another browser. Start it again.',
    missing_claim:
      'Your company’s sign-in did not say all that Breakroom needs. Whoever runs Breakroom can see why in its log.',
    not_employee:
      'Breakroom is for employees, and your company’s sign-in did not show this account to be one. Try your work account. If this is it, whoever runs Breakroom can see why in its log.',
    deactivated: 'This account has been deactivated. An admin can restore it.',
    not_joined:
      'The chat link that you came by seems to be someone else’s, so the two accounts were kept apart. If it is yours, ask your IT team to check that both have the same work address.',
  } satisfies Record<SignInTrouble, string>),
);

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
  const trouble = TROUBLES.get(code);
  const wayIn = { method, next, anotherAccount: code === 'not_employee' };

  async function signOut(): Promise<void> {
    await api('DELETE', '/v1/sign-in/session');
    clearToken();
    location.replace('/sign-in');
  }

  if (!session) {
    return (
      <Message title="You are signed out" actions={<WayIn {...wayIn} />}>
        {trouble ?? t('page.howToGetALink')}
      </Message>
    );
  }
  const actions = (
    <>
      <a className="button primary" href={next}>
        Continue
      </a>
      {method === 'oidc' && !session.joining && <WayIn {...wayIn} primary={false} />}
      <button type="button" className="button" onClick={() => submit(signOut)}>
        Sign out
      </button>
      <Failure>{error}</Failure>
    </>
  );
  return (
    <Message title={`You are signed in as ${session.name}`} actions={actions}>
      {session.joining === null ? (
        trouble
      ) : (
        <>
          If you are <bdi>{session.joining}</bdi> in chat, press Join there once more within ten minutes, and
          open the link in this browser. That makes the two accounts one. Never use a link that someone sends
          you.
        </>
      )}
    </Message>
  );
}
