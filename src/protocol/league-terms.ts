// Apart from the schemas, so that a page can use these without loading zod.

/** In the order of ISO 8601, in which Monday is 1. */
export const WEEKDAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export const BOARDS = ['tournaments', 'cash'] as const;
export type Board = (typeof BOARDS)[number];

export function leaguePath(leagueId: string): string {
  return `/leagues/${leagueId}`;
}
