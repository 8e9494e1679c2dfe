import type { TableView } from './stomp/frames.js';

/** With the usual allowance of 10,000 chips, these leave room for ten buy-ins of 100 big blinds. */
export const DEFAULT_BLINDS = { smallBlind: 5, bigBlind: 10 } as const;

/** What a table has unless its host says otherwise. */
export const TABLE_DEFAULTS = {
  minBuyInBigBlinds: 20,
  maxBuyInBigBlinds: 200,
  actionSeconds: 30,
  actionSecondsAgainstBots: 120,
  slow: { turnHours: 4, from: '09:00', to: '18:00' },
  bots: 5,
  reminderMinutes: 10,
  entry: 100,
  startingBigBlinds: 100,
  breakEverySeconds: 3300,
  breakSeconds: 300,
  levelSeconds: { normal: 600, turbo: 180 },
} as const;

export function awaitsStart({ tournament, startsAt }: Pick<TableView, 'tournament' | 'startsAt'>): boolean {
  return tournament ? tournament.stage === 'registering' : startsAt !== undefined;
}

/** The next hand, if it is a bomb pot and there is to be one. */
export function bombPotAhead({
  nextBombPot,
  handNumber,
  status,
  closing,
}: TableView): TableView['nextBombPot'] {
  return nextBombPot?.handNumber === handNumber + 1 && status !== 'closed' && !closing
    ? nextBombPot
    : undefined;
}
