import { z } from 'zod';
import type { Json } from './chat-stand-in.js';

// Block Kit's limits. Unescaped angle brackets are markup, of which only a date is expected.
const prose = (max: number) =>
  z
    .string()
    .min(1)
    .max(max)
    .regex(/^([^<>]|<!date\^[^<>]*>)*$/);
const plain = (max: number) => z.object({ type: z.literal('plain_text'), text: prose(max) });
const Text = z.union([
  plain(3000),
  z.object({
    type: z.literal('mrkdwn'),
    text: prose(3000).regex(/^(?:[\p{L}\s:’]*<!date[^<>]+>[\p{L} ]*(?: · |$))+$/u),
  }),
]);
const Button = z.object({
  type: z.literal('button'),
  text: plain(75),
  action_id: z.string().max(255),
  value: z.string().max(2000).optional(),
  url: z.string().max(3000).optional(),
});
const Block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('header'), text: plain(150) }),
  z.object({ type: z.literal('divider') }),
  z.object({ type: z.literal('section'), text: Text, accessory: Button.optional() }),
  z.object({ type: z.literal('context'), elements: z.array(Text).min(1).max(10) }),
  z.object({
    type: z.literal('input'),
    label: plain(2000),
    element: z.object({ type: z.literal('plain_text_input'), action_id: z.string().max(255) }),
  }),
  z.object({
    type: z.literal('actions'),
    elements: z
      .array(Button)
      .min(1)
      .max(25)
      .refine((buttons) => new Set(buttons.map((each) => each.action_id)).size === buttons.length),
  }),
]);

export const Message = z.object({
  text: prose(4000),
  blocks: z.array(Block).max(50),
  attachments: z.array(z.object({ fallback: prose(4000), title: prose(3000) })).optional(),
  parse: z.literal('none'),
});
export const Home = z.object({ type: z.literal('home'), blocks: z.array(Block).max(100) });

const unescape = (lines: string[]) =>
  lines.join('\n').replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');

/** A phone's notification quotes `text`, a desktop's the blocks, and either may quote an attachment's `fallback`. */
export function seenIn({ text = '', blocks, attachments }: Json) {
  const parts: Json[] = blocks.flatMap(
    (block: Json) => block.elements ?? [block.text ?? block.label ?? [], block.accessory ?? []].flat(),
  );
  const lines = parts.filter(({ type }) => type !== 'button').map((part) => part.text);
  const buttons = parts
    .filter(({ type }) => type === 'button')
    .map((each) => [each.text.text, each.url ?? each]);
  const attached = (field: string) => (attachments ?? []).map((each: Json) => each[field]);
  return {
    text: unescape([...lines, ...attached('title')]),
    preview: unescape([text, ...lines, ...attached('fallback')]),
    buttons: Object.fromEntries(buttons),
    box: blocks.find(({ type }: Json) => type === 'input')?.element.action_id,
    isView: attachments !== undefined,
  };
}
