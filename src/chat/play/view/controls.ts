import type { Words } from '../../../language/index.js';
import {
  type BuyInTerms,
  type LegalMove,
  type PrivateView,
  type TableFrame,
  type ViewAmount,
  type ViewButton,
} from '../../../protocol/index.js';
import { valueOf } from '../button-values.js';

/** All that a view is drawn from. */
export interface Scene {
  /** Its owner's. */
  t: Words;
  gameId: string;
  /** "5/10 table" */
  game: string;
  /** The same, to stand first in a line. */
  title: string;
  memberId: string;
  /** Of the table where the member sits or last sat, or else of the game itself. */
  frame: TableFrame;
  promptSeq: number;
  nonce: string;
  recent: string[];
  /** They have a place in a tournament, and no table just now. */
  awaitsTable: boolean;
  /** How their tournament ended, once it has. */
  finish: { place: number; won: number } | null;
  /** What they may buy in for, if they may. */
  offer: (BuyInTerms & { type: 'buyIn' | 'topUp' }) | null;
}

type Controls = Pick<PrivateView, 'buttons' | 'amount'>;

export function openButton(
  t: Words,
  memberId: string,
  tableId: string,
  label = t('play.button.playHere'),
): ViewButton {
  return { label, value: valueOf({ type: 'open', memberId, tableId }), kind: 'move' };
}

export function controlsOf(scene: Scene): Controls {
  const { view, you } = scene.frame;
  const raise = you.legal.find((move) => move.type === 'raise');
  const moves = you.legal.flatMap((move) => moveButtons(scene, move));
  // In turn there is nothing but the moves, so that a slip of the thumb cannot cash anyone out.
  if (view.turn?.memberId === scene.memberId)
    return { buttons: moves, amount: raise ? raiseBox(scene, raise) : null };
  const { buttons, amount } = offerControls(scene);
  return { buttons: [...moves, ...buttons, ...seatButtons(scene)], amount };
}

function moveValue({ memberId, frame, promptSeq }: Scene, type: LegalMove['type'], chips?: number): string {
  return valueOf({ type, memberId, tableId: frame.tableId, guard: promptSeq, chips });
}

function raiseKind({ frame: { view } }: Scene): 'raise' | 'bet' {
  return view.seats.some(({ bet }) => bet > 0) ? 'raise' : 'bet';
}

function moveButtons(scene: Scene, move: LegalMove): ViewButton[] {
  const { t } = scene;
  const { view, you } = scene.frame;
  const { stack = 0, bet = 0 } = view.seats.find(({ memberId }) => memberId === scene.memberId) ?? {};
  if (move.type === 'call') {
    const label = t(move.amount === stack ? 'play.button.callAllIn' : 'play.button.call', {
      chips: move.amount,
    });
    return [{ label, value: moveValue(scene, 'call'), kind: 'primary' }];
  }
  if (move.type !== 'raise') {
    const kind = move.type === 'check' || move.type === 'show' ? 'primary' : 'move';
    return [{ label: t(`play.button.${move.type}`), value: moveValue(scene, move.type), kind }];
  }
  const sizes = new Map([[move.min, 'other']]);
  for (const { size, to } of you.raiseSizes ?? [])
    if (size === 'halfPot' || size === 'pot') sizes.set(to, size);
  if (!sizes.has(move.max)) sizes.set(move.max, 'other');
  return [...sizes].map(([chips, size]) => ({
    label:
      chips === stack + bet
        ? t('play.button.allIn', { chips })
        : t(`play.button.${raiseKind(scene)}`, { chips, size }),
    value: moveValue(scene, 'raise', chips),
    kind: 'move',
  }));
}

function raiseBox(scene: Scene, bounds: { min: number; max: number }): ViewAmount | null {
  return box(scene.t, raiseKind(scene), moveValue(scene, 'raise'), bounds);
}

function box(
  t: Words,
  kind: 'raise' | 'bet' | 'buyIn' | 'rebuy',
  value: string,
  { min, max }: { min: number; max: number },
): ViewAmount | null {
  if (min === max) return null;
  const command = `/poker ${kind === 'raise' || kind === 'bet' ? 'raise' : 'join'} ${min}`;
  return {
    label: t(`play.amountBox.${kind}.label`, { min, max }),
    submit: t(`play.amountBox.${kind}.submit`),
    value,
    min,
    max,
    hint: t('play.amountBox.hint', { command }),
  };
}

function offerControls({ t, offer, memberId, gameId, nonce, frame }: Scene): Controls {
  if (!offer) return { buttons: [], amount: null };
  const { type, suggested, replaces } = offer;
  const value = (chips?: number): string => valueOf({ type, memberId, tableId: gameId, guard: nonce, chips });
  const button = (label: string, kind: ViewButton['kind']): ViewButton[] => [
    { label, value: value(suggested), kind },
  ];
  if (type === 'topUp')
    return { buttons: button(t('play.button.topUp', { chips: suggested }), 'seat'), amount: null };
  if (frame.view.rules.mode === 'tournament')
    return {
      buttons: button(
        suggested === 0 ? t('play.button.enterFree') : t('play.button.enter', { chips: suggested }),
        'primary',
      ),
      amount: null,
    };
  const kind = replaces === null ? 'buyIn' : 'rebuy';
  return {
    buttons: button(t(`play.button.${kind}`, { chips: suggested }), 'primary'),
    amount: box(t, kind, value(), offer),
  };
}

function seatButtons({ t, memberId, gameId, nonce, frame, awaitsTable }: Scene): ViewButton[] {
  const { view, you, tableId } = frame;
  if (!awaitsTable && (!you.preferences || view.status === 'closed')) return [];
  const button = (label: string, value: string): ViewButton => ({ label, value, kind: 'seat' });
  const buttons: ViewButton[] = [];
  if (you.seatId !== null && view.tournament?.stage !== 'registering') {
    buttons.push(
      you.preferences?.sittingOut === true || you.away === true
        ? {
            label: t('play.button.back'),
            value: valueOf({ type: 'sitIn', memberId, tableId }),
            kind: 'primary',
          }
        : button(t('play.button.sitOut'), valueOf({ type: 'sitOut', memberId, tableId })),
    );
    if (view.rules.allowRunItTwice) {
      const type = you.preferences?.runItTwice ? 'runOnce' : 'runTwice';
      buttons.push(button(t(`play.button.${type}`), valueOf({ type, memberId, tableId })));
    }
  }
  if (!view.seats.some((seat) => seat.memberId === memberId && seat.leaving))
    buttons.push(
      button(
        t('play.button.leave'),
        valueOf({ type: 'leave', memberId, tableId: gameId, guard: nonce, chips: undefined }),
      ),
    );
  return [...buttons, button(t('play.button.stop'), valueOf({ type: 'stop', memberId, tableId: gameId }))];
}
