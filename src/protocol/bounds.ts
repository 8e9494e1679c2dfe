/** The largest amount that a request may name. Sums over a whole table stay far inside a safe integer. */
export const MAX_CHIPS = 1_000_000_000_000;

export const MIN_SEATS = 2;
export const MAX_SEATS = 10;

export const ACTION_SECONDS = { min: 2, max: 300 };
export const TURN_HOURS = { min: 1, max: 24 };
export const TIME_BANK_SECONDS = { min: 0, max: 300 };
/** With a full time bank. A deadline that is further off is shown as a time, and not counted down. */
export const LONGEST_LIVE_TURN_MS = (ACTION_SECONDS.max + TIME_BANK_SECONDS.max) * 1000;

export const MAX_NAME_LENGTH = 80;
export const MAX_GAME_NAME_LENGTH = 60;
export const MAX_CONVERSATION_ID_LENGTH = 256;
export const MAX_INVITATIONS_PER_REQUEST = 100;

/** A line of table talk, in UTF-16 code units as an input's `maxlength` counts them. */
export const MAX_TALK_LENGTH = 280;

export const MAX_BOMB_POT_EVERY = 1_000;
export const BOMB_POT_BIG_BLINDS = 2;

export const MAX_LEVELS = 40;
export const MAX_WAITING = 20;

export const MAX_ENTRIES = 2_000;
export const MAX_CO_HOSTS = 10;
/** A frame lists no more prizes or places than these, however many have entered. */
export const MAX_PLACES_IN_FRAME = 10;

/** The `conversationId` of the table that holds the seats which only the wallet knew. */
export const RECOVERY_CONVERSATION_ID = 'recovered after a restore';
