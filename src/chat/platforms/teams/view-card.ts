import type { Words } from '../../../language/index.js';
import { sayViewCards, type PrivateView, type ViewAmount } from '../../../protocol/index.js';
import { wordsOf } from '../../wording/index.js';
import {
  attachment,
  localTime,
  message,
  plain,
  viewAction,
  viewButtons,
  type Element,
  type TeamsMessage,
} from './adaptive-cards.js';

const SHORT_TURN_SECONDS = 300;

/** A notification quotes the message's `summary`, and nothing of its card. */
export function viewMessage(view: PrivateView, nowMs: number): TeamsMessage {
  const t = wordsOf(view);
  const { title, notification, recent, lines, status, deadline, buttons, amount } = view;
  const body: Element[] = [
    plain(title, { weight: 'Bolder' }),
    ...recent.map((line): Element => ({ ...plain(line, { isSubtle: true }), spacing: 'None' })),
    ...lines.map((line, index): Element => ({ ...plain(line), spacing: index === 0 ? 'Default' : 'None' })),
    ...sayViewCards(t, view).map((line) => plain(line, { size: 'Large', weight: 'Bolder' })),
    plain(status),
    ...(deadline === null ? [] : [timeLeft(t, deadline, nowMs)]),
    ...viewButtons(buttons, 'message', amount ? amountBox(amount) : []),
  ];
  return message(notification, attachment(body));
}

/** Teams writes a time to the minute, which says little of a short turn. */
function timeLeft(t: Words, deadlineMs: number, nowMs: number): Element {
  const seconds = Math.max(0, Math.round((deadlineMs - nowMs) / 1000));
  return seconds <= SHORT_TURN_SECONDS
    ? plain(t('platform.turn.secondsLeft', { seconds }), { isSubtle: true })
    : {
        type: 'TextBlock',
        text: t('platform.turn.actBy', { when: localTime(t, deadlineMs) }),
        wrap: true,
        isSubtle: true,
      };
}

function amountBox({ label, submit, value }: ViewAmount): Element[] {
  return [
    { type: 'Input.Text', id: 'amount', label, maxLength: 40 },
    { type: 'ActionSet', actions: [viewAction({ label: submit, value, kind: 'move' }, 'message')] },
  ];
}
