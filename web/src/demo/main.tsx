import { type ReactElement, StrictMode, Suspense, useCallback, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { t } from '../shared/language/current.js';
import { Worded } from '../shared/language/loading.js';
import { clearToken, getToken, setToken } from '../shared/session.js';
import { applyTheme } from '../shared/settings.js';
import { Conversation } from './Conversation.js';
import { NamePicker } from './NamePicker.js';
import '../shared/theme.css';
import '../shared/components.css';
import './demo.css';

/** Where the felt wants this person back once they have a name. Only an address of our own will do. */
function nextAddress(): string | null {
  const next = new URLSearchParams(location.search).get('next');
  if (!next?.startsWith('/')) return null;
  try {
    const url = new URL(next, location.origin);
    return url.origin === location.origin ? url.href : null;
  } catch {
    return null;
  }
}

function Demo(): ReactElement {
  // The felt sends people here when their token is no good, so one that is still stored does not count.
  const [signedIn, setSignedIn] = useState(() => getToken() !== null && nextAddress() === null);

  useEffect(() => {
    document.title = t('demo.pageTitle');
  }, []);

  const signOut = useCallback(() => {
    clearToken();
    setSignedIn(false);
  }, []);

  function signIn(token: string): void {
    setToken(token);
    const next = nextAddress();
    if (next) location.replace(next);
    else setSignedIn(true);
  }

  return signedIn ? <Conversation onSignOut={signOut} /> : <NamePicker onToken={signIn} />;
}

applyTheme();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <Suspense>
        <Worded by={['demo']}>
          <Demo />
        </Worded>
      </Suspense>
    </StrictMode>,
  );
}
