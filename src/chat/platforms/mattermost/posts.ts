import { createHash } from 'node:crypto';
import type { PostAction } from '@mattermost/types/integration_actions';
import type { MessageAttachment } from '@mattermost/types/message_attachments';
import { Injectable } from '@nestjs/common';
import type { Words } from '../../../language/index.js';
import { Clock, Settings } from '../../../platform/index.js';
import {
  sayButton,
  sayViewCards,
  type PrivateReply,
  type PrivateView,
  type TableCard,
  type ViewAmount,
  type ViewButton,
} from '../../../protocol/index.js';
import { wordsOf } from '../../wording/index.js';
import { escaped } from '../entities.js';
import { cardSummary, cardText, replyText, statusText } from '../shared/lines.js';
import type { PostContent } from './mattermost-api.js';
import type { MattermostAddress } from './payloads.js';
import { Seals, type Sealed } from './seals.js';

/** Mattermost counts a dialog's texts in bytes, of which a Japanese character takes three. */
const MAX_BYTES = { name: 24, help: 150 };

export interface Reader {
  user: string;
  zone: string | undefined;
}

/** Mattermost keeps `integration` from its clients, and so from their types. */
type Action = PostAction & { integration: { url: string; context: { token: string } } };

/** Draws cards, answers and views as Mattermost's message attachments. */
@Injectable()
export class Posts {
  private readonly url: string;

  constructor(
    private readonly seals: Seals,
    private readonly clock: Clock,
    settings: Settings,
  ) {
    this.url = `${settings.publicUrl}/chat/mattermost`;
  }

  card(card: TableCard, { channel, zone }: MattermostAddress, { lagging = false } = {}): PostContent {
    const t = wordsOf(card);
    const { tableId, title, buttons } = card;
    const actions = buttons.map((button) =>
      this.action(sayButton(t, button), button === 'join', {
        holder: { channel },
        does: { button, tableId },
        lagging: lagging ? { zone } : undefined,
      }),
    );
    const lines = [
      ...cardText(card, zone),
      ...(lagging && buttons.length > 0 ? [t('platform.mattermost.cardLags')] : []),
    ];
    return attached('', [{ fallback: cardSummary(card), text: headed(title, lines), actions }]);
  }

  reply(answer: PrivateReply, { user, zone }: Reader): PostContent {
    const actions = [
      ...this.viewButtons(answer.buttons ?? [], user),
      ...answer.links
        .filter(({ url }) => url === undefined)
        .map(({ label, button, tableId }) =>
          this.action(label, true, { holder: { user }, does: { button, tableId } }),
        ),
    ];
    // In an attachment, a link is kept out of push notifications.
    return attached('', [{ fallback: answer.text, text: markdownOf(answer, zone), actions }]);
  }

  /** A long attachment is folded away, so each part has its own. What matters most is nearest the text box. */
  view(view: PrivateView, { user, zone }: Reader): PostContent {
    const { title, lines, recent, buttons, amount } = view;
    const moves = buttons.filter(({ kind }) => kind !== 'seat');
    const seat = buttons.filter(({ kind }) => kind === 'seat');
    const ask = amount
      ? [this.action(`${amount.submit}…`, false, { holder: { user }, does: { asks: amount } })]
      : [];
    return attached(escape(view.notification), [
      { text: headed(title, lines) },
      ...(recent.length > 0 ? [{ text: paragraph(recent) }] : []),
      {
        text: paragraph([
          ...sayViewCards(wordsOf(view), view),
          ...statusText(view, this.clock.nowMs(), zone),
        ]),
        actions: [...this.viewButtons(moves, user), ...ask],
      },
      ...(seat.length > 0 ? [{ actions: this.viewButtons(seat, user) }] : []),
    ]);
  }

  /** A post has no text boxes. */
  amountDialog(t: Words, { label, submit, value }: ViewAmount, user: string, triggerId: string): object {
    return {
      trigger_id: triggerId,
      url: `${this.url}/dialogs`,
      dialog: {
        title: clipped(submit, MAX_BYTES.name),
        submit_label: submit,
        elements: [
          {
            type: 'text',
            name: 'amount',
            display_name: clipped(t('platform.mattermost.chipAmountField'), MAX_BYTES.name),
            help_text: clipped(label, MAX_BYTES.help),
          },
        ],
        state: this.seals.seal({ holder: { user }, does: { value } }),
      },
    };
  }

  private viewButtons(buttons: ViewButton[], user: string): Action[] {
    return buttons.map(({ label, value, kind }) =>
      this.action(label, kind === 'primary', { holder: { user }, does: { value } }),
    );
  }

  private action(name: string, primary: boolean, sealed: Sealed): Action {
    return {
      // A press names only this id, and the server looks it up in the post as it is by then. Were an id used
      // again for another move, a late press would play that one.
      id: createHash('sha256').update(JSON.stringify(sealed.does)).digest('hex').slice(0, 26),
      type: 'button',
      name,
      style: primary ? 'primary' : 'default',
      integration: { url: `${this.url}/presses`, context: { token: this.seals.seal(sealed) } },
    };
  }
}

/** An answer's words and links, without its buttons. */
export function markdownOf(answer: PrivateReply, zone: string | undefined): string {
  const links = answer.links.flatMap(({ label, url }) =>
    url === undefined ? [] : `[${escape(label)}](${url})`,
  );
  return [paragraph(replyText(answer, zone)), ...links].join('\n');
}

/**
 * Markdown that reads as `text`. A backslash stops neither a mention nor an emoji, a hashtag or a bare link, so
 * those are parted by a space of no width.
 */
export function escape(text: string): string {
  return escaped(text)
    .replace(/[\\`*_[\]|~#]/g, '\\$&')
    .replace(/[@~#]|:(?=[a-z/+-])|\bwww(?=\.)/gi, '$&\u200b')
    .replaceAll('$', '&#36;')
    .replace(/^\s*(?=[-+=]|\d+[.)])/, '\u200b');
}

function clipped(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}

function paragraph(lines: string[]): string {
  return lines.map(escape).join('\n');
}

function headed(title: string, lines: string[]): string {
  return `##### ${paragraph([title, ...lines])}`;
}

function attached(message: string, attachments: MessageAttachment[]): PostContent {
  return { message, props: { attachments } };
}
