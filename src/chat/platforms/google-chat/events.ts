import { z } from 'zod';
import { withoutCommandWord } from '../entities.js';

// Resource names go into the paths that we call.

const User = z.object({
  name: z.string().regex(/^users\/[\w-]+$/),
  displayName: z.string().default(''),
  type: z.string().optional(),
  domainId: z.string().optional(),
  email: z.string().optional(),
});
export type User = z.infer<typeof User>;

const Message = z.object({
  name: z.string(),
  text: z.string().default(''),
  /** Without the command, or the app's mention. */
  argumentText: z.string().default(''),
  annotations: z.array(z.object({ userMention: z.object({ user: User }).optional() })).default([]),
  thread: z.object({ name: z.string() }).optional(),
  threadReply: z.boolean().optional(),
});
export type EventMessage = z.infer<typeof Message>;

const Payload = z.object({
  space: z.object({
    name: z.string().regex(/^spaces\/[\w-]+$/),
    spaceType: z.string().optional(),
    singleUserBotDm: z.boolean().optional(),
  }),
  message: Message.optional(),
});
export type Payload = z.infer<typeof Payload>;

/** What Google sends to a Chat app that is built as a Workspace add-on. */
export const ChatEvent = z.object({
  commonEventObject: z
    .object({
      userLocale: z.string().optional(),
      timeZone: z.object({ id: z.string().optional() }).optional(),
      parameters: z.unknown().optional(),
      formInputs: z
        .object({
          amount: z.object({ stringInputs: z.object({ value: z.array(z.string()) }).optional() }).optional(),
        })
        .optional(),
    })
    .default({}),
  chat: z.object({
    user: User,
    appCommandPayload: Payload.optional(),
    messagePayload: Payload.optional(),
    buttonClickedPayload: Payload.optional(),
  }),
});
export type ChatEvent = z.infer<typeof ChatEvent>;

/** Where a command was typed, and its card goes. */
export interface GoogleAddress {
  space: string;
  /** Only a named space has threads. */
  threaded: boolean;
  /** The command's, if it was a reply. Once the card has been posted, the card's. */
  thread?: string | undefined;
  /** The sender's. */
  zone?: string | undefined;
  /** Set once the card has been posted. */
  message?: string;
}

export function addressOf({ commonEventObject }: ChatEvent, { space, message }: Payload): GoogleAddress {
  const thread = message?.threadReply ? message.thread?.name : undefined;
  return {
    space: space.name,
    threaded: space.spaceType === 'SPACE',
    thread,
    zone: commonEventObject.timeZone?.id,
  };
}

const EVERYONE = 'users/all';

export function readText({ argumentText, annotations }: EventMessage): { text: string; mentions: User[] } {
  const mentioned = annotations.flatMap(({ userMention }) => userMention?.user ?? []);
  // "@Bo" is also how "@Bo Diddley" starts.
  const longestFirst = [...mentioned].sort((one, other) => other.displayName.length - one.displayName.length);
  const text = longestFirst.reduce(
    (rest, { name, displayName }) =>
      name === EVERYONE ? rest.replace('@all', ' @ ') : rest.replace(`@${displayName}`, ' '),
    argumentText,
  );
  return {
    text: withoutCommandWord(text),
    mentions: mentioned.filter(({ name, type }) => name !== EVERYONE && type !== 'BOT'),
  };
}
