import { z } from 'zod';
import { Amount, Id, TimeMs } from '../values.js';

// Every string here is plain text, and may hold a name that someone chose. Whoever draws it escapes it.

export const MAX_BUTTON_VALUE_LENGTH = 200;
export const MAX_VIEW_BUTTONS = 10;

/** To be sent back as it is. It names the person, the table, the prompt and the move, and holds no card or secret. */
export const ButtonValue = z.string().min(1).max(MAX_BUTTON_VALUE_LENGTH);

export const ViewButton = z.object({
  /** "Call 40" */
  label: z.string(),
  /** No two buttons of a view have the same. */
  value: ButtonValue,
  /** `move` is a move of this turn or a buy-in, and `primary` the likeliest of those. `seat` goes in a row below. */
  kind: z.enum(['primary', 'move', 'seat']),
});
export type ViewButton = z.infer<typeof ViewButton>;

/** A text box with a button of its own. What was typed is sent back as it is, with `value`. */
export const ViewAmount = z.object({
  /** "Raise to (40 to 1,000)" */
  label: z.string(),
  /** "Raise" */
  submit: z.string(),
  value: ButtonValue,
  min: Amount,
  max: Amount,
  /** For a chat that has no text boxes: "For another amount, type /poker raise 40." */
  hint: z.string(),
});
export type ViewAmount = z.infer<typeof ViewAmount>;

/** One player's own view of a game. It is for them alone, and is never to be logged or put in a notification. */
export const PrivateView = z.object({
  /** The game's, as on its card. It stays the same when a tournament moves the player. */
  tableId: Id,
  /** "5/10 table · Hand 12" */
  title: z.string(),
  /** All that a notification or a preview may say. It holds no card. */
  notification: z.string(),
  /** The player's own, as `A♠` or `10♥`. */
  cards: z.array(z.string()),
  /** What they make with the board. It is as secret as they are. */
  hand: z.string().nullable(),
  board: z.array(z.string()),
  /** Of a hand that was run twice, with the cards that it shares with `board`. */
  secondBoard: z.array(z.string()).optional(),
  /** The pot, and a line for each seat. */
  lines: z.array(z.string()),
  /** What has happened since the player's last move, oldest first. */
  recent: z.array(z.string()),
  /** "Your turn: 40 to call." */
  status: z.string(),
  /** When the player's turn runs out. Null when it is not their turn. */
  deadline: TimeMs.nullable(),
  buttons: z.array(ViewButton).max(MAX_VIEW_BUTTONS),
  amount: ViewAmount.nullable(),
  /** The language that it is written in, such as `de` or `pt-BR`. English if left out. */
  locale: z.string().optional(),
});
export type PrivateView = z.infer<typeof PrivateView>;
