import { DateTime } from 'luxon';
import type { Words } from '../../../language/index.js';
import { sayTimes, type PrivateReply, type PrivateView, type TableCard } from '../../../protocol/index.js';
import { commaList, resultText, wordsOf } from '../../wording/index.js';

const COUNT_SECONDS_BELOW = 180;
/** Every platform shows about this many Latin letters of a button's label. */
const BUTTON_WIDTH = 30;
const DOUBLE_WIDTH = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uFF01-\uFF60]/gu;

/** A link whose label does not fit has it beside its button. */
export function fitsButton(label: string): boolean {
  return label.replace(DOUBLE_WIDTH, '..').length <= BUTTON_WIDTH;
}

/** What a notification says of a card. */
export function cardSummary(card: TableCard): string {
  return wordsOf(card)('card.summary', { title: card.title, standing: card.standing });
}

/** "2 of 10 seats taken: Ada, Bo" */
export function standingLine(card: TableCard): string {
  const [t, { standing, players }] = [wordsOf(card), card];
  const names = players.map(({ name }) => name);
  return names.length > 0 ? t('card.standingWithNames', { standing, names: commaList(t, names) }) : standing;
}

export function resultLines(card: TableCard): string[] {
  return (card.results ?? []).map((result) => resultText(wordsOf(card), result));
}

// The rest is for platforms that cannot show a time in each reader's zone: a time is written out, and names its zone.

/** All that a card says under its title, as plain text. */
export function cardText(card: TableCard, zone: string | undefined): string[] {
  return [card.details, standingLine(card), ...resultLines(card), ...card.notes, ...timesText(card, zone)];
}

export function replyText(answer: PrivateReply, zone: string | undefined): string[] {
  return [...answer.text.split('\n'), ...timesText(answer, zone)];
}

/** A message does not count down, so the time left comes with the moment at which it ends. */
export function statusText(view: PrivateView, nowMs: number, zone: string | undefined): string[] {
  const [t, { status, deadline }] = [wordsOf(view), view];
  if (deadline === null) return [status];
  const seconds = Math.max(0, Math.floor((deadline - nowMs) / 1000));
  return [
    status,
    seconds < COUNT_SECONDS_BELOW
      ? t('platform.turn.secondsLeftUntil', { seconds, when: written(t, deadline, zone, 'second') })
      : t('platform.turn.until', { when: written(t, deadline, zone) }),
  ];
}

function timesText(game: TableCard | PrivateReply, zone: string | undefined): string[] {
  const t = wordsOf(game);
  const line = sayTimes(t, game, (atMs) => written(t, atMs, zone));
  return line ? [line] : [];
}

/** "Thu, Jan 7 at 17:00 (Europe/Berlin)", or "17:00:30 (Europe/Berlin)". */
export function written(t: Words, atMs: number, zone = 'UTC', form: 'day' | 'second' = 'day'): string {
  const there = DateTime.fromMillis(atMs, { zone });
  if (!there.isValid) return written(t, atMs, 'UTC', form);
  // By the offset, so that no formatter is kept for each zone.
  const part = (options: Intl.DateTimeFormatOptions): string =>
    t.date(atMs + there.offset * 60_000, { ...options, hourCycle: 'h23', timeZone: 'UTC' });
  const when =
    form === 'second'
      ? part({ timeStyle: 'medium' })
      : t('platform.time.dateAtTime', {
          date: part({ weekday: 'short', day: 'numeric', month: 'short' }),
          time: part({ timeStyle: 'short' }),
        });
  return t('platform.time.inZone', { when, zone: there.zoneName });
}
