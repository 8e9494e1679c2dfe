export const HOME_PATH = '/lobby';

/** Marks a session's secret that travels as a bearer token, from a frame in which the browser keeps no cookie. */
export const FRAME_TOKEN = 'breakroom-frame_';

/** Browsers read a backslash as a slash and drop tabs and line ends, so each could start another site's name. */
export function isOwnPath(text: string): boolean {
  return /^\/(?!\/)[!-[\]-~]{0,1000}$/.test(text);
}

/** Where to go after signing in: `next`, unless it leads away from here. */
export function safeNext(next: unknown): string {
  return typeof next === 'string' && isOwnPath(next) ? next : HOME_PATH;
}

export function signInPath(next: string): string {
  return `/sign-in?next=${encodeURIComponent(next).replaceAll('%2F', '/')}`;
}
