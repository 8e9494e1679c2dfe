import { Injectable } from '@nestjs/common';
import type { types } from '@slack/bolt';
import type { Words } from '../../../language/index.js';
import type { PrivateReply } from '../../../protocol/index.js';
import { Errands } from '../../commands/errands.js';
import { PokerCommands } from '../../commands/poker-commands.js';
import { Replies, reply } from '../../commands/replies.js';
import { LeagueCommands } from '../../leagues/league-commands.js';
import { SenderWords } from '../../wording/index.js';
import { SlackAllowances } from './allowances.js';
import { header, replyMessage } from './blocks.js';
import { SLACK } from './settings.js';
import { SlackApi } from './slack-api.js';
import { limitKeyOf, SlackPeople, type Sighting, type Workspace } from './slack-people.js';

/** The app's Home tab, which only its reader sees. It is drawn when they open it, and after each press in it. */
@Injectable()
export class SlackHome {
  constructor(
    private readonly api: SlackApi,
    private readonly people: SlackPeople,
    private readonly commands: PokerCommands,
    private readonly leagues: LeagueCommands,
    private readonly replies: Replies,
    private readonly budgets: SlackAllowances,
    private readonly errands: Errands,
  ) {}

  /** A press here has no conversation to be answered in, so its `answer` goes on top. */
  async publish(workspace: Workspace, reader: Sighting, answer: PrivateReply | null = null): Promise<void> {
    const words = new SenderWords();
    const drawn = await this.replies.orApology(this.draw(workspace, reader, words), words);
    const blocks: types.KnownBlock[] = [
      ...(answer ? [...replyMessage(answer).blocks, { type: 'divider' as const }] : []),
      ...(Array.isArray(drawn) ? drawn : replyMessage(drawn).blocks),
    ];
    await this.errands.persist(SLACK, 'answer', (signal) =>
      this.budgets.spending(limitKeyOf(workspace), 'homes', () =>
        this.api.call(signal, (slack) =>
          slack.views.publish({ user_id: reader.userId, view: { type: 'home', blocks } }),
        ),
      ),
    );
  }

  private async draw(
    workspace: Workspace,
    reader: Sighting,
    words: SenderWords,
  ): Promise<types.KnownBlock[]> {
    const { member } = await this.people.sender(workspace, reader, words);
    const { t } = words;
    const asking = { platform: SLACK, workspace: limitKeyOf(workspace), member, mentioned: [] };
    // Neither command changes anything, and the tab is in no conversation.
    const answerTo = (text: string): Promise<PrivateReply | null> =>
      this.commands.run({ ...asking, text, conversation: '', requestId: '', cardAddress: '' });
    const [tables, balance, standings] = await Promise.all([
      answerTo('tables'),
      answerTo('balance'),
      this.leagues.standingsFor(member),
    ]);
    return [
      ...part(t, t('platform.slack.homeHeading.tables'), [tables]),
      ...part(t, t('platform.slack.homeHeading.balance'), [balance]),
      ...part(
        t,
        t('platform.slack.homeHeading.standings'),
        standings.map((text) => reply(text)),
      ),
    ];
  }
}

function part({ locale }: Words, heading: string, replies: (PrivateReply | null)[]): types.KnownBlock[] {
  const blocks = replies.flatMap((each) => (each ? replyMessage({ ...each, locale }).blocks : []));
  return blocks.length > 0 ? [header(heading), ...blocks] : [];
}
