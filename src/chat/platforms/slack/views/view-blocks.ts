import type { types } from '@slack/bolt';
import type { Words } from '../../../../language/index.js';
import { sayViewCards, type PrivateView, type ViewAmount } from '../../../../protocol/index.js';
import { wordsOf } from '../../../wording/index.js';
import { escaped } from '../../entities.js';
import {
  buttonText,
  header,
  IN_VIEW,
  localTime,
  message,
  plain,
  sections,
  viewButtons,
  type SlackMessage,
} from '../blocks.js';

/** Starts the `action_id` of the text box, which Enter sends. The amount's value follows. */
export const TYPED = 'typed-';

const FELT_GREEN = '#0f6b4f';

export interface ViewMessage extends SlackMessage {
  attachments: types.MessageAttachment[];
}

/**
 * A phone's notification quotes a message's `text`, and a desktop's quotes its blocks. So the player's own cards
 * are in neither, but in an attachment, which names what is to be quoted in its place.
 */
export function viewMessage(view: PrivateView): ViewMessage {
  const t = wordsOf(view);
  const { title, notification, recent, lines, status, deadline, buttons, amount } = view;
  const blocks: types.KnownBlock[] = [
    header(title),
    ...sections([status]),
    ...(deadline === null ? [] : [timeLeft(t, deadline)]),
    ...(recent.length > 0 ? [{ type: 'context' as const, elements: [plain(recent.join('\n'))] }] : []),
    ...sections([...lines, ...sayViewCards(t, { ...view, cards: [] })]),
    ...viewButtons(buttons, amount ? amountBlocks(amount) : []),
  ];
  const attachments = sayViewCards(t, { ...view, board: [] }).map((own) => ({
    fallback: escaped(notification),
    color: FELT_GREEN,
    title: escaped(own),
  }));
  return { ...message(notification, blocks), attachments };
}

function timeLeft(t: Words, deadlineMs: number): types.KnownBlock {
  return {
    type: 'context',
    elements: [
      { type: 'mrkdwn', text: t('platform.turn.actBy', { when: localTime(t, deadlineMs, 'time_secs') }) },
    ],
  };
}

function amountBlocks({ label, submit, value }: ViewAmount): types.KnownBlock[] {
  return [
    {
      type: 'input',
      dispatch_action: true,
      label: plain(label),
      element: { type: 'plain_text_input', action_id: TYPED + value, max_length: 40 },
    },
    {
      type: 'actions',
      elements: [{ type: 'button', text: buttonText(submit), action_id: `${IN_VIEW}amount`, value }],
    },
  ];
}
