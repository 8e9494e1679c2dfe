import type { chat_v1 } from '@googleapis/chat';
import { Injectable } from '@nestjs/common';
import type { Words } from '../../../language/index.js';
import { Clock } from '../../../platform/index.js';
import {
  sayButton,
  sayViewCards,
  type PrivateReply,
  type PrivateView,
  type TableCard,
  type TableLink,
  type ViewButton,
} from '../../../protocol/index.js';
import { wordsOf } from '../../wording/index.js';
import { escaped } from '../entities.js';
import type { Pressed } from '../shared/chat-desk.js';
import { cardSummary, cardText, fitsButton, replyText, statusText } from '../shared/lines.js';
import { GoogleAuth } from './google-auth.js';
import type { Message } from './google-chat-api.js';

type Widget = chat_v1.Schema$GoogleAppsCardV1Widget;
type Button = chat_v1.Schema$GoogleAppsCardV1Button;

/** Draws cards, answers and views as Google Chat's cards. */
@Injectable()
export class Cards {
  constructor(
    private readonly auth: GoogleAuth,
    private readonly clock: Clock,
  ) {}

  card(card: TableCard, zone: string | undefined): Message {
    const { tableId, title } = card;
    const buttons = card.buttons.map((button) =>
      this.button(sayButton(wordsOf(card), button), button === 'join', { button, tableId }),
    );
    return message(cardSummary(card), [[paragraph(cardText(card, zone), title), ...row(buttons)]]);
  }

  reply(answer: PrivateReply, zone: string | undefined): Message {
    const links = answer.links.flatMap((link) => this.link(wordsOf(answer), link));
    return message(answer.text, [
      [paragraph(replyText(answer, zone)), ...this.viewButtons(answer.buttons ?? []), ...links],
    ]);
  }

  view(view: PrivateView, zone: string | undefined): Message {
    const { title, notification, lines, recent, buttons, amount } = view;
    const box: Widget[] = amount
      ? [
          { textInput: { name: 'amount', label: amount.label, type: 'SINGLE_LINE' } },
          ...row([this.button(amount.submit, false, { value: amount.value })]),
        ]
      : [];
    const sections = [
      [paragraph(lines, title)],
      recent.length > 0 ? [paragraph(recent)] : [],
      [
        paragraph([...sayViewCards(wordsOf(view), view), ...statusText(view, this.clock.nowMs(), zone)]),
        ...this.viewButtons(buttons.filter(({ kind }) => kind !== 'seat')),
        ...box,
      ],
      this.viewButtons(buttons.filter(({ kind }) => kind === 'seat')),
    ];
    // With a text of its own, a preview has no call to quote the card. That text has markup and no way to escape it.
    return { ...message(notification, sections), text: notification.replace(/[<>*_~`]/g, '') };
  }

  /** A button's label is too short for a table's description. */
  private link(t: Words, { tableId, label, button, url }: TableLink): Widget[] {
    const described = !fitsButton(label);
    const text = described ? t('platform.openLinkButton') : label;
    const drawn =
      url === undefined
        ? this.button(text, true, { button, tableId })
        : { text, onClick: { openLink: { url } } };
    return [...(described ? [paragraph([label])] : []), ...row([drawn])];
  }

  private viewButtons(buttons: ViewButton[]): Widget[] {
    return row(buttons.map(({ label, kind, value }) => this.button(label, kind === 'primary', { value })));
  }

  private button(text: string, primary: boolean, pressed: Pressed): Button {
    const parameters = Object.entries(pressed).map(([key, value]) => ({ key, value }));
    return {
      text,
      type: primary ? 'FILLED' : 'OUTLINED',
      onClick: { action: { function: this.auth.endpoint, parameters } },
    };
  }
}

function message(fallbackText: string, parts: Widget[][]): Message {
  const sections = parts.filter((widgets) => widgets.length > 0).map((widgets) => ({ widgets }));
  return { fallbackText, cardsV2: [{ cardId: 'breakroom', card: { sections } }] };
}

function row(buttons: Button[]): Widget[] {
  return buttons.length > 0 ? [{ buttonList: { buttons } }] : [];
}

/** A paragraph is read as HTML. */
function paragraph(lines: string[], heading?: string): Widget {
  const html = [...(heading === undefined ? [] : [`<b>${escaped(heading)}</b>`]), ...lines.map(escaped)];
  return { textParagraph: { text: html.join('<br>') } };
}
