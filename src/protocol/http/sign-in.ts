import { z } from 'zod';
import { Id } from '../values.js';
import { Role } from './members.js';
import { HOME_PATH, isOwnPath } from './sign-in-paths.js';

export const LinkRequest = z.object({
  path: z.string().refine(isOwnPath, 'must be a path on this site, such as /lobby').default(HOME_PATH),
});
export type LinkRequest = z.infer<typeof LinkRequest>;

export const IssuedLink = z.object({ url: z.url(), expiresInSeconds: z.int() });
export type IssuedLink = z.infer<typeof IssuedLink>;

export const SessionRequest = z.object({
  code: z.string().max(200),
  /** For a browser that is signed in as another member: become the link's instead, or make one of the two. */
  choice: z.enum(['replace', 'join']).optional(),
  /** The page is in a frame, where the browser may drop the cookie. */
  framed: z.boolean().optional(),
});
export type SessionRequest = z.infer<typeof SessionRequest>;

/** The same session as the cookie's, to be sent as a bearer token. */
export const FrameSession = z.object({ token: z.string() });
export type FrameSession = z.infer<typeof FrameSession>;

/** What the problem `other_person` adds. */
export interface OtherPerson {
  linkName: string;
  sessionName: string;
  mayJoin: boolean;
}

export const SignInState = z.object({
  /** The way in that needs no link: the company's identity provider, or the demo's name picker. */
  method: z.enum(['oidc', 'demo']).nullable(),
  /** Whom this browser's cookie signs in. */
  session: z
    .object({
      memberId: Id,
      name: z.string(),
      roles: z.array(Role),
      linked: z.boolean(),
      /** The company wallet gives them no chips until they have signed in. */
      mustLink: z.boolean(),
      /** The name of the chat member whose next link, opened in this browser, joins them to this one. */
      joining: z.string().nullable(),
    })
    .nullable(),
});
export type SignInState = z.infer<typeof SignInState>;

/** Why a company sign-in came back to `/sign-in?trouble=…`. */
export type SignInTrouble =
  'unavailable' | 'refused' | 'expired' | 'missing_claim' | 'not_employee' | 'deactivated' | 'not_joined';
