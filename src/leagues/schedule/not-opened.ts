import { say, type Wording } from '../../language/index.js';

const CAUSES = [
  'no_organizer',
  'too_many_tables',
  'outside_hours',
  'stakes_too_high',
  'free_games_only',
] as const;

/** From the code of the problem that opening a date's game met. The problem's own words were for the game's host. */
export function whyNotOpened(code: string): Wording {
  const cause = CAUSES.find((each) => each === code);
  return cause ? say(`refusal.league.notOpened.${cause}`) : say('refusal.league.notOpened.other', { code });
}
