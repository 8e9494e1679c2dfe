import { Injectable } from '@nestjs/common';
import { Ids } from '../../../platform/index.js';
import type { PrivateReply } from '../../../protocol/index.js';
import { Errands } from '../../commands/errands.js';
import { Replies, reply } from '../../commands/replies.js';
import { SenderWords } from '../../wording/index.js';
import { ChatDesk, Pressed } from '../shared/chat-desk.js';
import { Cards } from './cards.js';
import { addressOf, readText, type ChatEvent, type EventMessage, type Payload } from './events.js';
import { GoogleChatAdapter } from './google-chat-adapter.js';
import { GooglePeople } from './google-people.js';
import { GOOGLE_CHAT } from './settings.js';

/** Carries out Google's verified events. Answers go through the API, so Google never waits for us. */
@Injectable()
export class GoogleChatRequests {
  constructor(
    private readonly adapter: GoogleChatAdapter,
    private readonly people: GooglePeople,
    private readonly cards: Cards,
    private readonly desk: ChatDesk,
    private readonly replies: Replies,
    private readonly errands: Errands,
    private readonly ids: Ids,
  ) {}

  receive(event: ChatEvent): void {
    const { appCommandPayload, messagePayload, buttonClickedPayload: click } = event.chat;
    const typed = appCommandPayload ?? messagePayload;
    const words = new SenderWords(event.commonEventObject.userLocale);
    const answer = (payload: Payload, work: Promise<PrivateReply | null>): void =>
      this.errands.run(this.answer(event, payload, this.replies.orApology(work, words)));
    if (click) answer(click, this.press(event, click, words));
    // A message without text is a picture or a file, and no request for a table.
    else if (typed?.message?.text.trim()) answer(typed, this.carryOut(event, typed, typed.message, words));
  }

  private async carryOut(
    event: ChatEvent,
    payload: Payload,
    message: EventMessage,
    words: SenderWords,
  ): Promise<PrivateReply | null> {
    const address = addressOf(event, payload);
    const { space, zone } = address;
    const { text, mentions } = readText(message);
    return this.desk.command({
      platform: GOOGLE_CHAT,
      workspace: space,
      conversation: space,
      requestId: message.name,
      member: await this.people.sender(space, event, words),
      text,
      mentioned: await this.people.mentioned(space, mentions),
      zone,
      cardAddress: JSON.stringify(address),
    });
  }

  private async press(event: ChatEvent, payload: Payload, words: SenderWords): Promise<PrivateReply | null> {
    const { parameters, formInputs } = event.commonEventObject;
    const pressed = Pressed.safeParse(parameters).data;
    if (!pressed) return reply(words.t('platform.unknownButton'));
    const address = addressOf(event, payload);
    const { space } = address;
    const member = await this.people.sender(space, event, words);
    const where = {
      platform: GOOGLE_CHAT,
      workspace: space,
      conversation: space,
      origin: JSON.stringify(address),
    };
    return this.desk.press({ ...where, member, amount: formInputs?.amount?.stringInputs?.value[0] }, pressed);
  }

  private async answer(
    event: ChatEvent,
    payload: Payload,
    work: Promise<PrivateReply | null>,
  ): Promise<void> {
    const answer = await work;
    if (!answer) return;
    const address = addressOf(event, payload);
    const privateMessageViewer = payload.space.singleUserBotDm ? undefined : { name: event.chat.user.name };
    const message = { ...this.cards.reply(answer, address.zone), privateMessageViewer };
    const id = this.ids.uuid();
    await this.errands.persist(GOOGLE_CHAT, 'answer', (signal) =>
      this.adapter.post(address, message, id, signal),
    );
  }
}
