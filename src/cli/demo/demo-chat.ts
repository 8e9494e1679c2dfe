import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  ChatAdapters,
  ChatPlay,
  PokerCommands,
  Replies,
  SenderWords,
  type CardOutcome,
  type ChatAdapter,
} from '../../chat/index.js';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { Ids } from '../../platform/index.js';
import { type CardButton, type HandNote, type PrivateReply, type TableCard } from '../../protocol/index.js';
import { DemoBots } from './demo-bots.js';
import { DemoPeople } from './demo-people.js';
import { DemoStore } from './demo-store.js';
import { DemoViews } from './demo-views.js';

const CONVERSATION = 'breakroom';
const SLASH_COMMAND = /^[/／]\s*([a-zａ-ｚ]+)(.*)$/is;

/** The demo's conversation, as a chat platform like any other. */
@Injectable()
export class DemoChat implements ChatAdapter, OnModuleInit {
  readonly platform = 'demo';
  readonly views = new DemoViews();

  constructor(
    private readonly adapters: ChatAdapters,
    private readonly commands: PokerCommands,
    private readonly play: ChatPlay,
    private readonly replies: Replies,
    private readonly people: DemoPeople,
    private readonly bots: DemoBots,
    private readonly store: DemoStore,
    private readonly ids: Ids,
  ) {}

  onModuleInit(): void {
    this.adapters.add(this);
  }

  async showCard(address: string, card: TableCard): Promise<CardOutcome> {
    await this.store.putCard(card);
    return { address };
  }

  postInThread(_address: string, note: HandNote): Promise<void> {
    return this.store.addToThread(note);
  }

  announce(_address: string, text: string): Promise<void> {
    return this.store.addMessage(null, null, { text, links: [] });
  }

  async sendDirect(member: Member, { links, ...words }: PrivateReply): Promise<boolean> {
    if (this.bots.has(member.id)) return false;
    // Everyone here is signed in already, so no link that signs in is kept.
    await this.store.addMessage(null, member.id, {
      ...words,
      links: links.map((link) => ({ ...link, url: undefined })),
    });
    return true;
  }

  /** As on the real platforms, a command and its answer are seen only by whoever typed it. */
  async say(member: Member, text: string, zone?: string): Promise<void> {
    const [, command, rest = ''] = SLASH_COMMAND.exec(text) ?? [];
    const author = { memberId: member.id, name: member.name };
    await this.store.addMessage(author, command ? member.id : null, { text, links: [] });
    if (!command) return;
    const t = chatWordsFor(member);
    const answer =
      command.normalize('NFKC').toLowerCase() === 'poker'
        ? await this.replies.orApology(this.poker(member, rest, zone), new SenderWords(t.locale))
        : { text: t('demo.onlyPoker'), links: [] };
    if (answer) await this.sendDirect(member, answer);
  }

  /** The page opens the felt by itself, so of the answer only its offer of play in chat is of use. */
  async press(member: Member, tableId: string, button: CardButton, inChat: boolean): Promise<void> {
    const answer = await this.commands.press({
      platform: this.platform,
      conversation: CONVERSATION,
      member,
      tableId,
      button,
    });
    if (!inChat) return;
    const value = answer.buttons?.[0]?.value;
    if (value === undefined) await this.sendDirect(member, answer);
    else await this.pressInView(member, { value });
  }

  async pressInView(member: Member, pressed: { value: string; amount?: string }): Promise<void> {
    const where = {
      platform: this.platform,
      workspace: member.org,
      conversation: CONVERSATION,
      origin: CONVERSATION,
    };
    const answer = await this.play.press({ ...pressed, ...where, member });
    if (answer) await this.sendDirect(member, answer);
  }

  private async poker(member: Member, typed: string, zone?: string): Promise<PrivateReply | null> {
    return this.commands.run({
      platform: this.platform,
      workspace: member.org,
      conversation: CONVERSATION,
      requestId: this.ids.uuid(),
      member,
      ...(await this.people.mentionsIn(typed)),
      zone,
      cardAddress: CONVERSATION,
    });
  }
}
