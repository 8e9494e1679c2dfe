import {
  FRAME_TOKEN,
  type FrameSession,
  type OtherPerson,
  type SessionRequest,
  type SignInState,
} from '../../../src/protocol/index.js';
import { api, ApiError, failedWith } from '../shared/api.js';
import { clearToken, getToken, setToken } from '../shared/session.js';

export type Arrival =
  | { type: 'through' }
  | { type: 'other_person'; facts: OtherPerson }
  | { type: 'spent' | 'cookie_lost' | 'must_link' | 'no_link'; state: SignInState };

/** The code leaves the address before anyone can copy it. */
export function takeLinkCode(): string | null {
  const code = new URLSearchParams(location.hash.slice(1)).get('code');
  history.replaceState(history.state, '', location.pathname + location.search);
  return code;
}

/** The cookie is safer, as no script can read it. So a frame keeps its token only where the cookie was dropped. */
async function stateAfter(issued: FrameSession | undefined): Promise<SignInState> {
  if (issued) clearToken();
  const state = await api<SignInState>('GET', '/v1/sign-in');
  if (state.session || !issued) return state;
  setToken(issued.token);
  return api<SignInState>('GET', '/v1/sign-in');
}

/** Uses the link that the page was opened with, if any, and says what the person should see. */
export async function arrive(code: string | null, choice?: SessionRequest['choice']): Promise<Arrival> {
  const framed = window.top !== window && isSecureContext;
  let issued: FrameSession | undefined;
  let spent = false;
  try {
    if (code !== null)
      issued = await api<FrameSession | undefined>('POST', '/v1/sign-in/session', { code, choice, framed });
  } catch (error) {
    if (error instanceof ApiError && error.problem.code === 'other_person')
      return { type: 'other_person', facts: error.problem as unknown as OtherPerson };
    if (!failedWith(error, 410)) throw error;
    spent = true;
  }
  const state = await stateAfter(issued);
  if (code === null) return { type: 'no_link', state };
  if (spent) return state.session || getToken() ? { type: 'through' } : { type: 'spent', state };
  if (!state.session) return { type: 'cookie_lost', state };
  // Any other token in this tab would outrank the new cookie.
  if (!getToken()?.startsWith(FRAME_TOKEN)) clearToken();
  return state.session.mustLink && state.method === 'oidc'
    ? { type: 'must_link', state }
    : { type: 'through' };
}
