import { z } from 'zod';
import { ButtonValue, CardButton, Id } from '../../../protocol/index.js';
import { unescaped, withoutCommandWord } from '../entities.js';
import type { TeamsAddress } from './teams-api.js';

const Account = z.object({ id: z.string().min(1), name: z.string().optional() });

export const Activity = z.object({
  type: z.string(),
  id: z.string().default(''),
  name: z.string().optional(),
  channelId: z.string(),
  serviceUrl: z.string(),
  from: Account,
  /** `isTargeted` marks a slash command, which nobody else in the conversation sees. */
  recipient: Account.extend({ isTargeted: z.boolean().nullish() }),
  conversation: z.object({
    id: z.string().min(1),
    conversationType: z.string().optional(),
    tenantId: z.string().optional(),
  }),
  channelData: z
    .object({
      tenant: z.object({ id: z.string() }).optional(),
      channel: z.object({ id: z.string().min(1) }).nullish(),
    })
    .optional(),
  text: z.string().nullish(),
  locale: z.string().nullish(),
  localTimezone: z.string().nullish(),
  entities: z
    .array(
      z.object({
        type: z.string(),
        text: z.string().optional(),
        mentioned: Account.optional(),
        timezone: z.string().nullish(),
        locale: z.string().nullish(),
      }),
    )
    .nullish(),
  value: z.unknown().optional(),
});
export type Activity = z.infer<typeof Activity>;

const Pressed = z.union([
  z.object({ value: ButtonValue, amount: z.string().optional() }),
  z.object({ button: CardButton, tableId: Id, beside: z.boolean().optional() }),
]);

/** The `value` of a press on one of our buttons, which a dialog and an `Action.Execute` wrap differently. */
export const PressValue = z.union([
  z.object({ data: Pressed }).transform(({ data }) => data),
  z.object({ action: z.object({ data: Pressed }) }).transform(({ action }) => action.data),
]);

/** Mentions, and the mark with which a reply names what it answers. */
const MARKUP = /<at\b[^>]*>.*?<\/at>|<quoted\b[^>]*>/gs;

export function readText({ text, entities, recipient }: Activity): {
  text: string;
  mentions: { userId: string }[];
} {
  const mentioned = (entities ?? []).flatMap((entity) =>
    entity.type === 'mention' && entity.mentioned ? entity.mentioned.id : [],
  );
  const others = mentioned.filter((id) => id !== recipient.id);
  // A person's id starts with 29. Any other mention is a channel, a tag or a bot.
  const people = others.filter((id) => id.startsWith('29:'));
  const bare = withoutCommandWord(unescaped((text ?? '').replace(MARKUP, ' ')));
  return {
    text: people.length < others.length ? `${bare} @` : bare,
    mentions: people.map((userId) => ({ userId })),
  };
}

export function zoneOf({ localTimezone, entities }: Activity): string | undefined {
  return localTimezone ?? entities?.find(({ type }) => type === 'clientInfo')?.timezone ?? undefined;
}

/** The language of the sender's Teams. */
export function localeOf({ locale, entities }: Activity): string | undefined {
  return locale ?? entities?.find(({ type }) => type === 'clientInfo')?.locale ?? undefined;
}

/** All the threads of a channel are one conversation to us. */
export function conversationOf({ conversation, channelData }: Activity): string {
  const channel = conversation.conversationType === 'channel' ? channelData?.channel?.id : undefined;
  return channel ?? conversation.id.replace(/;messageid=.*$/, '');
}

export function addressOf({ serviceUrl, conversation }: Activity): TeamsAddress {
  return { serviceUrl, conversationId: conversation.id };
}

/** The channel itself, and none of its threads. */
export function rootOf(activity: Activity): TeamsAddress {
  return { ...addressOf(activity), conversationId: conversationOf(activity) };
}
