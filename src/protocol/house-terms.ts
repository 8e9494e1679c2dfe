import type { HouseRules, PlayHours } from './http/house-rules.js';
import { WEEKDAYS } from './league-terms.js';
import { formatChips } from './english.js';

export const NO_HOUSE_RULES: HouseRules = {
  hours: null,
  maxBigBlind: null,
  maxEntry: null,
  freeOnly: false,
  feltOnly: false,
};

export function dayText(day: string): string {
  return day.charAt(0).toUpperCase() + day.slice(1, 3);
}

/** "Mon, Fri 12:00 to 14:00; every day 17:00 to 20:00 (Europe/Berlin)" */
export function hoursText({ zone, periods }: PlayHours): string {
  const texts = periods.map(({ days, from, to }) => {
    const named = WEEKDAYS.filter((day) => days.includes(day));
    return `${named.length === WEEKDAYS.length ? 'every day' : named.map(dayText).join(', ')} ${from} to ${to}`;
  });
  return `${texts.join('; ')} (${zone})`;
}

/** A sentence for each rule of hours or stakes that is set. */
export function houseRulesText({ hours, maxBigBlind, maxEntry, freeOnly }: HouseRules): string[] {
  return [
    hours && `Your organization plays ${hoursText(hours)}.`,
    freeOnly && 'Your organization allows only free games: practice, and tournaments with no entry.',
    !freeOnly && maxBigBlind && `Your organization's highest big blind is ${formatChips(maxBigBlind)}.`,
    !freeOnly && maxEntry && `Your organization's highest entry is ${formatChips(maxEntry)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
