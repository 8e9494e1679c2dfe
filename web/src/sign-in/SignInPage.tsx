import { type ReactNode, useEffect, useState } from 'react';
import { safeNext, type OtherPerson, type SessionRequest } from '../../../src/protocol/index.js';
import { messageOf } from '../shared/api.js';
import { Message } from '../shared/components/Message.js';
import { WayIn } from '../shared/components/WayIn.js';
import { t } from '../shared/language/current.js';
import { Account } from './Account.js';
import { arrive, takeLinkCode, type Arrival } from './arrival.js';

type Choose = (choice?: SessionRequest['choice']) => void;
type Outcome = Arrival | { type: 'failed'; message: string };

const next = safeNext(new URLSearchParams(location.search).get('next'));
const code = takeLinkCode();
// Started here and not in an effect, which React may run twice.
const firstTry = tryLink();

// A new link to the same table changes only the fragment, which loads nothing.
addEventListener('hashchange', () => location.reload());

function tryLink(choice?: SessionRequest['choice']): Promise<Outcome> {
  return arrive(code, choice).catch((error: unknown) => ({ type: 'failed', message: messageOf(error) }));
}

function Choice({ facts, choose }: { facts: OtherPerson; choose: Choose }): ReactNode {
  const { linkName, sessionName, mayJoin } = facts;
  const actions = (
    <>
      {mayJoin && (
        <button type="button" className="button primary" onClick={() => choose('join')}>
          Yes, join my accounts
        </button>
      )}
      <a className="button" href={next}>
        Stay as {sessionName}
      </a>
      <button type="button" className="button" onClick={() => choose('replace')}>
        Switch to {linkName}
      </button>
    </>
  );
  return mayJoin ? (
    <Message title="Did you just press Join yourself?" actions={actions}>
      The chat account <bdi>{linkName}</bdi> will play with the chips of <bdi>{sessionName}</bdi> from now on.
      Do not go on if someone sent you this link.
    </Message>
  ) : (
    <Message title="This link is for another account" actions={actions}>
      It signs in <bdi>{linkName}</bdi>, and you are signed in as <bdi>{sessionName}</bdi>.
    </Message>
  );
}

export default function SignInPage(): ReactNode {
  const [attempt, setAttempt] = useState(firstTry);
  const [arrival, setArrival] = useState<Outcome>();

  useEffect(() => {
    void attempt.then((result) => (result.type === 'through' ? location.replace(next) : setArrival(result)));
  }, [attempt]);

  const choose: Choose = (choice) => {
    setArrival(undefined);
    setAttempt(tryLink(choice));
  };

  switch (arrival?.type) {
    case undefined:
    case 'through':
      return <Message title="Signing you in…" />;
    case 'no_link':
      return <Account state={arrival.state} next={next} />;
    case 'other_person':
      return <Choice facts={arrival.facts} choose={choose} />;
    case 'spent':
      return (
        <Message
          title="This link no longer works"
          actions={<WayIn method={arrival.state.method} next={next} />}
        >
          A link works once, for ten minutes. {t('page.howToGetALink')}
        </Message>
      );
    case 'cookie_lost':
      return (
        <Message title="Your browser did not keep the sign-in">
          Breakroom needs a cookie, and an address that starts with https or is localhost. Allow its cookies
          or open it in a tab of its own, and use a new link.
        </Message>
      );
    case 'must_link':
      return (
        <Message
          title="Sign in once to play"
          link={{ href: next, text: 'Just watch' }}
          actions={<WayIn method="oidc" next={next} />}
        >
          Your chips are in your company’s wallet, which knows you by your company account.
        </Message>
      );
    case 'failed': {
      const retry = (
        <button type="button" className="button primary" onClick={() => choose()}>
          Try again
        </button>
      );
      return (
        <Message title="You could not be signed in" actions={retry}>
          {arrival.message}
        </Message>
      );
    }
  }
}
