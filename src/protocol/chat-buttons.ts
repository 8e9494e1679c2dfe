import type { TableLink } from './http/chat.js';
import { HOME_PATH } from './http/sign-in-paths.js';
import { leaguePath } from './league-terms.js';
import { feltPath } from './stomp/destinations.js';

// Apart from the schemas, so that a page can use these without loading zod.

/** Join opens the felt with the buy-in dialog. */
export function pathOf({
  tableId,
  button,
  league,
  form,
}: Pick<TableLink, 'tableId' | 'button' | 'league' | 'form'>): string {
  if (form) return `${HOME_PATH}?form=${tableId}`;
  if (league) return leaguePath(tableId);
  return feltPath(tableId) + (button === 'join' ? '?join' : '');
}
