import type { types } from '@slack/bolt';
import type { Words } from '../../../language/index.js';
import {
  sayButton,
  sayTimes,
  type CardButton,
  type PrivateReply,
  type TableCard,
  type TableLink,
  type ViewButton,
} from '../../../protocol/index.js';
import { wordsOf } from '../../wording/index.js';
import { escaped } from '../entities.js';
import { cardSummary, fitsButton, resultLines, standingLine, written } from '../shared/lines.js';

/** Starts the `action_id` of a button that is not on a card. */
export const OFF_CARD = 'direct-';
/** Starts the `action_id` of a `ViewButton`. */
export const IN_VIEW = 'view-';

const MAX_SECTION_LENGTH = 3000;
const MAX_BUTTON_TEXT_LENGTH = 75;
const MAX_HEADER_LENGTH = 150;

export interface SlackMessage {
  /** For notifications and screen readers. */
  text: string;
  blocks: types.KnownBlock[];
  mrkdwn: false;
  /** Unless told this, `chat.update` looks for markup in `text`. */
  parse: 'none';
}

/** `lagging` is for a card that can be changed only in answer to a press. */
export function cardMessage(card: TableCard, { lagging = false } = {}): SlackMessage {
  const t = wordsOf(card);
  const { tableId, title, details, notes, buttons } = card;
  const blocks: types.KnownBlock[] = [
    header(title),
    { type: 'context', elements: [plain(details)] },
    ...sections([standingLine(card), ...resultLines(card), ...notes]),
    ...times(card),
  ];
  if (buttons.length > 0) {
    blocks.push({ type: 'actions', elements: buttons.map((button) => pressable(t, button, tableId)) });
    if (lagging) blocks.push({ type: 'context', elements: [plain(t('platform.slack.cardLags'))] });
  }
  return message(cardSummary(card), blocks);
}

export function replyMessage(answer: PrivateReply): SlackMessage {
  const { text, links, buttons = [] } = answer;
  const [only] = links;
  const blocks: types.KnownBlock[] = [
    ...sections(text.split('\n')),
    ...times(answer),
    ...viewButtons(buttons),
  ];
  if (only && links.length === 1 && fitsButton(only.label)) {
    blocks.push({ type: 'actions', elements: [linkButton(only, only.label)] });
  } else {
    const open = wordsOf(answer)('platform.openLinkButton');
    for (const link of links)
      blocks.push({ type: 'section', text: plain(link.label), accessory: linkButton(link, open) });
  }
  return message(text, blocks);
}

/** The moves, then `between`, and then what concerns the seat. */
export function viewButtons(buttons: ViewButton[], between: types.KnownBlock[] = []): types.KnownBlock[] {
  const row = (ofSeat: boolean): types.KnownBlock[] => {
    const elements = buttons.flatMap(({ label, value, kind }, index): types.Button[] => {
      if ((kind === 'seat') !== ofSeat) return [];
      const [text, style] = [buttonText(label), kind === 'primary' ? kind : undefined];
      return [{ type: 'button', text, action_id: `${IN_VIEW}${index}`, value, style }];
    });
    return elements.length > 0 ? [{ type: 'actions', elements }] : [];
  };
  return [...row(false), ...between, ...row(true)];
}

export function message(text: string, blocks: types.KnownBlock[]): SlackMessage {
  return { text: escaped(text), blocks, mrkdwn: false, parse: 'none' };
}

function pressable(t: Words, button: CardButton, tableId: string): types.Button {
  const style = button === 'join' ? 'primary' : undefined;
  return { type: 'button', text: buttonText(sayButton(t, button)), action_id: button, value: tableId, style };
}

function linkButton({ tableId, button, url }: TableLink, label: string): types.Button {
  const target =
    url === undefined ? { action_id: OFF_CARD + button, value: tableId } : { action_id: 'link', url };
  return { type: 'button', text: buttonText(label), style: 'primary', ...target };
}

/** The only markup that we send. Slack shows it in each reader's zone. */
export function localTime(t: Words, atMs: number, format: 'time' | 'time_secs' = 'time'): string {
  const tokens = t('platform.time.dateAtTime', { date: '{date_short_pretty}', time: `{${format}}` });
  return `<!date^${Math.floor(atMs / 1000)}^${tokens}|${written(t, atMs)}>`;
}

function times(game: TableCard | PrivateReply): types.KnownBlock[] {
  const t = wordsOf(game);
  const text = sayTimes(t, game, (atMs) => localTime(t, atMs));
  return text ? [{ type: 'section', text: { type: 'mrkdwn', text } }] : [];
}

export function header(text: string): types.KnownBlock {
  return { type: 'header', text: plain(text, MAX_HEADER_LENGTH) };
}

export function buttonText(label: string): types.PlainTextElement {
  return plain(label, MAX_BUTTON_TEXT_LENGTH);
}

export function sections(lines: string[]): types.KnownBlock[] {
  const texts: string[] = [];
  for (const line of lines) {
    const joined = `${texts.at(-1) ?? ''}\n${line}`;
    if (texts.length > 0 && escaped(joined).length <= MAX_SECTION_LENGTH) texts.splice(-1, 1, joined);
    else texts.push(line);
  }
  return texts.map((text) => ({ type: 'section', text: plain(text) }));
}

export function plain(text: string, maxLength = MAX_SECTION_LENGTH): types.PlainTextElement {
  // Neither half an entity nor half a character is left at the end.
  const fitting = escaped(text)
    .slice(0, maxLength)
    .replace(/&[a-z]*$|\p{Cs}$/u, '');
  return { type: 'plain_text', text: fitting, emoji: false };
}
