import type { ActMessage, LegalMove } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import { handInPlay, type Scene } from '../pacing/scene.js';

type WithoutSeq<Message> = Message extends unknown ? Omit<Message, 'seq'> : never;
export type Move = WithoutSeq<ActMessage> & { type: LegalMove['type'] };

/** A move chosen ahead of one's turn. `match` is a check when nothing is owed, and otherwise a call. */
export interface PreAction {
  kind: 'checkFold' | 'match';
  street: string;
  toCall: number;
}

function streetOf({ view }: Scene): string {
  return [view.handNumber, view.street].join(':');
}

export function choosePreAction(kind: PreAction['kind'], scene: Scene): PreAction {
  return { kind, street: streetOf(scene), toCall: scene.you.toCall ?? 0 };
}

/** None outlives its street. A check or call is off once the price changes; check/fold pays no price. */
export function stillStands({ kind, street, toCall }: PreAction, scene: Scene): boolean {
  return street === streetOf(scene) && (kind === 'checkFold' || toCall === (scene.you.toCall ?? 0));
}

/** The offered move that carries out a pre-action, if there is one. */
export function moveFor({ kind, toCall }: PreAction, { you }: Scene): Move | null {
  const offers = (type: Move['type']): boolean => you.legal.some((move) => move.type === type);
  if (offers('check')) return { type: 'check' };
  if (kind === 'checkFold') return offers('fold') ? { type: 'fold' } : null;
  return you.legal.some((move) => move.type === 'call' && move.amount === toCall) ? { type: 'call' } : null;
}

export function preActionLabel(kind: PreAction['kind'], toCall: number): string {
  if (kind === 'checkFold') return toCall > 0 ? t('felt.button.fold') : t('felt.button.checkFold');
  return toCall > 0 ? t('felt.button.call', { amount: toCall }) : t('felt.button.check');
}

/** Why a pre-action will not be played. Nothing needs saying of a hand that ended without it. */
export function whyDropped({ kind, street, toCall }: PreAction, scene: Scene): string | null {
  const { view } = scene;
  if (!handInPlay(view) || view.awards.length > 0 || !street.startsWith(`${view.handNumber}:`)) return null;
  const choice = preActionLabel(kind, toCall);
  return street === streetOf(scene)
    ? t('felt.ahead.betChanged', { choice })
    : t('felt.ahead.roundOver', { choice });
}
