import { z } from 'zod';
import { Amount, Id, TableStatus, TimeMs } from '../values.js';
import { ButtonValue, PrivateView, ViewButton } from './chat-view.js';

// Every string here is plain text, and may hold a name that someone chose. Whoever draws it escapes it.

export const ChatPerson = z.object({ memberId: Id, name: z.string() });
export type ChatPerson = z.infer<typeof ChatPerson>;

export const CardButton = z.enum(['join', 'watch', 'start']);
export type CardButton = z.infer<typeof CardButton>;

export const CardResult = ChatPerson.extend({
  boughtIn: Amount,
  cashedOut: Amount,
  net: z.int(),
  /** In a tournament, where `boughtIn` is the entry and `cashedOut` the prize. */
  place: z.int().positive().optional(),
});
export type CardResult = z.infer<typeof CardResult>;

/** A table as a conversation sees it, on any platform. It holds no credential, and no playing card but the board. */
export const TableCard = z.object({
  tableId: Id,
  status: TableStatus,
  /** "No-limit hold'em, 5/10" */
  title: z.string(),
  /** "Hosted by Ada · Buy-in 200 to 2,000" */
  details: z.string(),
  /** "2 of 10 seats taken" */
  standing: z.string(),
  players: z.array(ChatPerson),
  /** A line each for the hand's street, and for a tournament's level, prizes and places. */
  notes: z.array(z.string()),
  /** To be shown in the reader's own time zone. */
  startsAt: TimeMs.nullable(),
  endsAt: TimeMs.optional(),
  buttons: z.array(CardButton),
  /** Biggest winner first. Null until the table has closed. A cash game's leave out those who lost. */
  results: z.array(CardResult).nullable(),
  /** The language that it is written in, such as `de` or `pt-BR`. English if left out. */
  locale: z.string().optional(),
});
export type TableCard = z.infer<typeof TableCard>;

export const TableLink = z.object({
  tableId: Id,
  /** It leads to the page of the league whose id is `tableId`. Such a link always comes with its `url`. */
  league: z.literal(true).optional(),
  /** It leads to the form for a new game, and `tableId` is the form's id. Such a link always comes with its `url`. */
  form: z.literal(true).optional(),
  label: z.string(),
  /** Which of the card's buttons this stands for. */
  button: CardButton.exclude(['start']),
  /** Signs its owner in, once and for a short while. Without it, the link is drawn as a button to press. */
  url: z.string().optional(),
});
export type TableLink = z.infer<typeof TableLink>;

/** Words for one person alone. */
export const PrivateReply = z.object({
  text: z.string(),
  links: z.array(TableLink),
  /** Pressed as those of a private view are. */
  buttons: z.array(ViewButton).optional(),
  /** Those of the game that it is about, to be shown in the reader's own time zone. */
  startsAt: TimeMs.optional(),
  endsAt: TimeMs.optional(),
  /** When a slow game's turn, or a chair that is kept, runs out. */
  dueAt: TimeMs.optional(),
  /** The language that it is written in, such as `de` or `pt-BR`. English if left out. */
  locale: z.string().optional(),
});
export type PrivateReply = z.infer<typeof PrivateReply>;

/** A notable hand, for the thread under its table's card. It holds only cards that the whole table has seen. */
export const HandNote = z.object({
  tableId: Id,
  handNumber: z.int().positive(),
  text: z.string(),
  locale: TableCard.shape.locale,
});
export type HandNote = z.infer<typeof HandNote>;

// The rest is what an in-house chat sends and receives.

export const MAX_MENTIONS = 20;

const Key = z
  .string()
  .min(1)
  .max(128)
  .regex(/^\P{Cc}*$/u, 'must not hold control characters');

export const TimeZone = z.string().trim().max(64).refine(isTimeZone, 'refusal.field.zone');

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** The sender's language in the chat, such as `de` or `pt-BR`. Without it, `Accept-Language` counts. */
const SenderLocale = z.string().max(64).nullish();

export const ChatCommandRequest = z.object({
  conversation: Key,
  /** The same if the request is sent again, so that it is carried out once. */
  requestId: Key,
  /** What follows `/poker`, without the mentions. */
  text: z.string(),
  /** `subject` is the `sub` of that person's own tokens. */
  mentions: z
    .array(z.object({ subject: Key, name: z.string().optional() }))
    .max(MAX_MENTIONS)
    .default([]),
  /** The sender's, such as `Europe/Berlin`. Without it, a time of day is answered with a question. */
  timeZone: TimeZone.optional(),
  locale: SenderLocale,
});
export type ChatCommandRequest = z.infer<typeof ChatCommandRequest>;

export const ChatPressRequest = z.object({
  conversation: Key,
  tableId: Id,
  button: CardButton,
  locale: SenderLocale,
});
export type ChatPressRequest = z.infer<typeof ChatPressRequest>;

export const ChatViewPressRequest = z.object({
  conversation: Key,
  value: ButtonValue,
  /** What the view's text box held. */
  amount: z.string().max(100).optional(),
  locale: SenderLocale,
});
export type ChatViewPressRequest = z.infer<typeof ChatViewPressRequest>;

/** `reply` is null when the card says it all. */
export const ChatAnswer = z.object({ reply: PrivateReply.nullable() });
export type ChatAnswer = z.infer<typeof ChatAnswer>;

export const ChatWebhook = z.discriminatedUnion('type', [
  z.object({ type: z.literal('card'), org: z.string(), conversation: z.string(), card: TableCard }),
  z.object({
    type: z.literal('message'),
    /** The same if the webhook is sent again. */
    id: Id,
    org: z.string(),
    subject: z.string(),
    /** What to name in a press of one of its buttons. */
    conversation: z.string(),
    message: PrivateReply,
  }),
  /** Only with `CHAT_WEBHOOK_VIEWS`. It replaces this person's view with the same `tableId`, and holds their hole cards. */
  z.object({
    type: z.literal('view'),
    org: z.string(),
    subject: z.string(),
    /** Where they last asked for it. */
    conversation: z.string(),
    /** `asked`: put it in front of them. `turn`: notify them too. `update`: change it quietly. */
    reason: z.enum(['asked', 'turn', 'update']),
    view: PrivateView,
  }),
  /** Only with `CHAT_WEBHOOK_THREADS`. */
  z.object({ type: z.literal('thread'), org: z.string(), conversation: z.string(), note: HandNote }),
  /** From `breakroom doctor`. It asks for nothing but an answer. */
  z.object({ type: z.literal('ping') }),
]);
export type ChatWebhook = z.infer<typeof ChatWebhook>;
