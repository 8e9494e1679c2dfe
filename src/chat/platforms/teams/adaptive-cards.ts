import type { CardAttachmentTypes } from '@microsoft/teams.api';
import type { Words } from '../../../language/index.js';
import {
  sayButton,
  sayTimes,
  type PrivateReply,
  type TableCard,
  type TableLink,
  type ViewButton,
} from '../../../protocol/index.js';
import { wordsOf } from '../../wording/index.js';
import { cardSummary, fitsButton, resultLines, standingLine } from '../shared/lines.js';

/** Teams hides any more behind a menu. */
const MAX_ACTIONS_IN_A_ROW = 6;

type Attachment = CardAttachmentTypes['adaptive'];
export type Element = NonNullable<Attachment['content']['body']>[number];
type Action = NonNullable<Attachment['content']['actions']>[number];
type RichText = Extract<Element, { type: 'RichTextBlock' }>;
type TextStyle = Pick<Extract<Element, { type: 'TextBlock' }>, 'size' | 'weight' | 'isSubtle'>;

/** A dialog takes fewer kinds of action than a message does. */
type Surface = 'message' | 'dialog';

export interface TeamsMessage {
  type: 'message';
  /** For notifications. */
  summary: string;
  attachments: Attachment[];
}

export function cardMessage(card: TableCard): TeamsMessage {
  const t = wordsOf(card);
  const { tableId, title, details, notes, buttons } = card;
  const body: Element[] = [
    plain(title, { size: 'Large', weight: 'Bolder' }),
    plain(details, { isSubtle: true }),
    plain(standingLine(card)),
    ...[...resultLines(card), ...notes].map((line): Element => ({
      ...plain(line),
      spacing: 'Small',
    })),
    ...times(card),
  ];
  const actions = buttons.map((button) => pressable(sayButton(t, button), { button, tableId }));
  return message(cardSummary(card), attachment(body, actions));
}

/** `framed` offers each link in a window beside the chat as well. */
export function replyMessage(answer: PrivateReply, framed: boolean): TeamsMessage {
  return message(answer.text, replyCard(answer, 'message', framed));
}

export function replyCard(answer: PrivateReply, surface: Surface, framed: boolean): Attachment {
  const t = wordsOf(answer);
  const { text, links, buttons = [] } = answer;
  const body = [
    ...text.split('\n').map((line) => plain(line)),
    ...times(answer),
    ...viewButtons(buttons, surface),
  ];
  for (const link of links) {
    const { tableId, label, button, url } = link;
    // A button's title is too short for a table's description, which may also hold a name.
    const described = !fitsButton(label);
    const title = described ? t('platform.openLinkButton') : label;
    const actions: Action[] =
      url === undefined
        ? [pressable(title, { button, tableId })]
        : [
            { type: 'Action.OpenUrl', title, url },
            ...(framed && !link.league ? [beside(t, link, url, surface)] : []),
          ];
    body.push(...(described ? [plain(label)] : []), { type: 'ActionSet', actions });
  }
  return attachment(body);
}

/** The moves, then `between`, and then what concerns the seat. */
export function viewButtons(buttons: ViewButton[], surface: Surface, between: Element[] = []): Element[] {
  const rows = (ofSeat: boolean): Element[] => {
    const actions = buttons
      .filter(({ kind }) => (kind === 'seat') === ofSeat)
      .map((each) => viewAction(each, surface));
    return Array.from({ length: Math.ceil(actions.length / MAX_ACTIONS_IN_A_ROW) }, (_, row) => ({
      type: 'ActionSet',
      actions: actions.slice(row * MAX_ACTIONS_IN_A_ROW, (row + 1) * MAX_ACTIONS_IN_A_ROW),
    }));
  };
  return [...rows(false), ...between, ...rows(true)];
}

export function viewAction({ label: title, value, kind }: ViewButton, surface: Surface): Action {
  const style = kind === 'primary' ? 'positive' : 'default';
  return { type: surface === 'dialog' ? 'Action.Submit' : 'Action.Execute', title, style, data: { value } };
}

/** Stageview opens from a message's card. So a dialog's button asks for that message. */
function beside(t: Words, { tableId, button }: TableLink, url: string, surface: Surface): Action {
  const tabInfo = { name: 'Breakroom', entityId: tableId, contentUrl: url, websiteUrl: url };
  const data =
    surface === 'dialog'
      ? { button, tableId, beside: true }
      : { msteams: { type: 'invoke', value: { type: 'tab/tabInfoAction', tabInfo } } };
  return { type: 'Action.Submit', title: t('platform.teams.besideChatButton'), data };
}

/** Teams answers such a press with a dialog, which only the person who pressed can see. */
function pressable(title: string, data: object): Action {
  return { type: 'Action.Submit', title, data: { msteams: { type: 'task/fetch' }, ...data } };
}

export function message(summary: string, card: Attachment): TeamsMessage {
  return { type: 'message', summary: summary.replace(/[<>]/g, ''), attachments: [card] };
}

export function attachment(body: Element[], actions: Action[] = []): Attachment {
  return {
    contentType: 'application/vnd.microsoft.card.adaptive',
    content: { type: 'AdaptiveCard', version: '1.4', body, actions },
  };
}

/** A TextBlock would read Markdown in a name. A TextRun does not, but it does expand `{{DATE(…)}}`. */
export function plain(text: string, style: TextStyle = {}): RichText {
  return {
    type: 'RichTextBlock',
    inlines: [{ type: 'TextRun', text: text.replace(/\{(?=\{)/g, '{\u200b'), ...style }],
  };
}

/** Teams shows it in each reader's zone. */
export function localTime(t: Words, atMs: number): string {
  const time = new Date(atMs).toISOString().replace(/\.\d+/, '');
  return t('platform.time.dateAtTime', { date: `{{DATE(${time},SHORT)}}`, time: `{{TIME(${time})}}` });
}

function times(game: TableCard | PrivateReply): Element[] {
  const t = wordsOf(game);
  const text = sayTimes(t, game, (atMs) => localTime(t, atMs));
  return text ? [{ type: 'TextBlock', text, wrap: true }] : [];
}
