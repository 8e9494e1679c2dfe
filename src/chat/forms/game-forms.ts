import { Injectable } from '@nestjs/common';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, Database, Ids, Problem, statement } from '../../platform/index.js';
import type { ChatFormRequest, PrivateReply } from '../../protocol/index.js';
import { reply } from '../commands/replies.js';
import { TableStarter, type Origin } from '../commands/table-starter.js';
import { conversationIdOf, type CommandRequest } from '../platforms/adapter.js';

/** As long as Slack lets us answer a command where the bot may not post. */
const FORM_LIFETIME_MS = 30 * 60_000;

type Form = Pick<Origin, 'platform' | 'workspace' | 'conversation' | 'cardAddress'> & { memberId: string };

// A form is kept among the requests, under a platform that no adapter has, and is forgotten with them.
const ADD = statement<[id: string, now: Date, form: Form]>(
  'chat.add_form',
  `INSERT INTO chat_requests (platform, request_id, at, form) VALUES (':form', $1, $2, $3)`,
);

const FIND = statement<[id: string, since: Date, memberId: string], { form: Form }>(
  'chat.find_form',
  `SELECT form FROM chat_requests WHERE platform = ':form' AND request_id = $1 AND at > $2
     AND (form ->> 'memberId')::uuid = ANY ((SELECT ids_of_person($3))::uuid[])`,
);

/** Ties the lobby's form to a conversation, so that every platform has every option. */
@Injectable()
export class GameForms {
  constructor(
    private readonly database: Database,
    private readonly starter: TableStarter,
    private readonly ids: Ids,
    private readonly clock: Clock,
  ) {}

  async offer({
    platform,
    workspace,
    conversation,
    cardAddress,
    member,
  }: CommandRequest): Promise<PrivateReply> {
    const id = this.ids.uuid();
    const form = { platform, workspace, conversation, cardAddress, memberId: member.id };
    await this.database.run(ADD, id, new Date(this.clock.nowMs()), form);
    const t = chatWordsFor(member);
    return reply(t('command.form.offer'), [
      { tableId: id, form: true, label: t('command.link.setUpGame'), button: 'watch' },
    ]);
  }

  /** Gives the table's id. One form starts one game. */
  async submit(member: Member, id: string, options: ChatFormRequest): Promise<string> {
    const [row] = await this.database.run(
      FIND,
      id,
      new Date(this.clock.nowMs() - FORM_LIFETIME_MS),
      member.id,
    );
    if (!row)
      throw new Problem(404, 'form_not_found', say('command.form.expired', { command: '/poker new' }));
    const { form } = row;
    const conversationId = conversationIdOf(form.platform, form.conversation);
    const tableId = await this.starter.open(
      { ...form, member, requestId: `form ${id}` },
      { ...options, conversationId },
    );
    if (tableId === null)
      throw new Problem(409, 'form_used', say('command.form.used', { command: '/poker new' }));
    return tableId;
  }
}
