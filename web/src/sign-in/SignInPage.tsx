import { type ReactNode, useEffect, useState } from 'react';
import { safeNext, type OtherPerson, type SessionRequest } from '../../../src/protocol/index.js';
import { messageOf } from '../shared/api.js';
import { Message } from '../shared/components/Message.js';
import { WayIn } from '../shared/components/WayIn.js';
import { rich, t } from '../shared/language/current.js';
import { Account } from './Account.js';
import { arrive, takeLinkCode, type Arrival } from './arrival.js';

type Choose = (choice?: SessionRequest['choice']) => void;
type Outcome = Arrival | { type: 'failed'; message: string };

const next = safeNext(new URLSearchParams(location.search).get('next'));
const code = takeLinkCode();
// Kept here and not in an effect, which React may run twice.
let firstTry: Promise<Outcome> | undefined;

// A new link to the same table changes only the fragment, which loads nothing.
addEventListener('hashchange', () => location.reload());

function tryLink(choice?: SessionRequest['choice']): Promise<Outcome> {
  return arrive(code, choice).catch((error: unknown) => ({ type: 'failed', message: messageOf(error) }));
}

function tryOnce(): Promise<Outcome> {
  return (firstTry ??= tryLink());
}

function Choice({ facts, choose }: { facts: OtherPerson; choose: Choose }): ReactNode {
  const { linkName, sessionName, mayJoin } = facts;
  const names = { linkName: <bdi>{linkName}</bdi>, sessionName: <bdi>{sessionName}</bdi> };
  const actions = (
    <>
      {mayJoin && (
        <button type="button" className="button primary" onClick={() => choose('join')}>
          {t('signIn.joinAccountsButton')}
        </button>
      )}
      <a className="button" href={next}>
        {t('signIn.stayButton', { sessionName })}
      </a>
      <button type="button" className="button" onClick={() => choose('replace')}>
        {t('signIn.switchButton', { linkName })}
      </button>
    </>
  );
  return mayJoin ? (
    <Message title={t('signIn.mayJoin.title')} actions={actions}>
      {rich('signIn.mayJoin.text', names)}
    </Message>
  ) : (
    <Message title={t('signIn.otherAccount.title')} actions={actions}>
      {rich('signIn.otherAccount.text', names)}
    </Message>
  );
}

export default function SignInPage(): ReactNode {
  const [attempt, setAttempt] = useState(tryOnce);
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
      return <Message title={t('signIn.underWay')} />;
    case 'no_link':
      return <Account state={arrival.state} next={next} />;
    case 'other_person':
      return <Choice facts={arrival.facts} choose={choose} />;
    case 'spent':
      return (
        <Message
          title={t('signIn.spent.title')}
          actions={<WayIn method={arrival.state.method} next={next} />}
        >
          {t('signIn.spent.text')} {t('page.howToGetALink')}
        </Message>
      );
    case 'cookie_lost':
      return <Message title={t('signIn.cookieLost.title')}>{t('signIn.cookieLost.text')}</Message>;
    case 'must_link':
      return (
        <Message
          title={t('signIn.mustLink.title')}
          link={{ href: next, text: t('signIn.justWatchButton') }}
          actions={<WayIn method="oidc" next={next} />}
        >
          {t('signIn.mustLink.text')}
        </Message>
      );
    case 'failed': {
      const retry = (
        <button type="button" className="button primary" onClick={() => choose()}>
          {t('signIn.retryButton')}
        </button>
      );
      return (
        <Message title={t('signIn.failed')} actions={retry}>
          {arrival.message}
        </Message>
      );
    }
  }
}
