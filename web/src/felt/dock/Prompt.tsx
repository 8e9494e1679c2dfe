import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { readAmount } from '../../shared/amounts.js';
import { Question } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { useSettings } from '../../shared/settings.js';
import { useFelt } from '../felt-context.js';
import type { Move } from '../session/pre-action.js';
import { BetSizer } from './BetSizer.js';
import { isBusyElsewhere, useArmed, useShortcut } from './input.js';
import { raiseLabel } from './move-labels.js';

// Each kind of move has its own column and letter, so that it is always found in the same place.
const MOVES = {
  fold: { column: 'give-up', letter: 'F' },
  muck: { column: 'give-up', letter: 'M' },
  check: { column: 'stay', letter: 'C' },
  call: { column: 'stay', letter: 'C' },
  show: { column: 'stay', letter: 'S' },
  raise: { column: 'raise', letter: 'R' },
};

// On a phone, a longer label or an amount in the thousands needs the hint's line for itself.
const LONGEST_HINTED_LABEL = 12;
const HINTED_BELOW = 1000;

interface ButtonProps {
  type: keyof typeof MOVES;
  label: string;
  amount?: number | null;
  disabled: boolean;
  onClick: () => void;
  /** What the letter does, if not the same as a click. */
  onShortcut?: () => void;
}

function MoveButton({ type, label, amount, disabled, onClick, onShortcut }: ButtonProps): ReactNode {
  const { hints, shortcuts } = useSettings();
  const { column, letter } = MOVES[type];
  const hintId = useId();
  const hinted = hints && label.length <= LONGEST_HINTED_LABEL && (amount ?? 0) < HINTED_BELOW;
  useShortcut(letter, onShortcut ?? (disabled ? null : onClick));
  return (
    <button
      type="button"
      className="button move"
      data-column={column}
      disabled={disabled}
      aria-describedby={hinted ? hintId : undefined}
      aria-keyshortcuts={shortcuts ? letter : undefined}
      onClick={onClick}
    >
      <span>{label}</span>
      {hinted && (
        <small id={hintId} aria-hidden="true">
          {t(`felt.buttonHint.${type}`)}
        </small>
      )}
    </button>
  );
}

/** The controls for one turn. They are mounted afresh for the next, and any open question goes with them. */
export function Prompt(): ReactNode {
  const { session, scene, seat, link } = useFelt();
  const { legal } = scene.you;
  const offers = (type: Move['type']): boolean => legal.some((move) => move.type === type);
  const call = legal.find((move) => move.type === 'call');
  const raise = legal.find((move) => move.type === 'raise');

  const disabled = !useArmed() || link !== 'live';
  const [text, setText] = useState(raise ? t.number(raise.min) : '');
  const [doubted, setDoubted] = useState<Move | null>(null);
  const groupRef = useRef<HTMLDivElement>(null);
  const inputRef = useRef<HTMLInputElement>(null);
  const typed = raise && readAmount(text, raise);
  const stack = seat?.stack ?? 0;

  // The group takes the focus, not a button, so that a stray Enter plays nothing.
  useEffect(() => {
    if (!isBusyElsewhere()) groupRef.current?.focus({ preventScroll: true });
  }, []);

  const send = (move: Move): void => session.act(move, scene.seq);

  function choose(move: Move): void {
    const cost = move.type === 'raise' ? move.to - (seat?.bet ?? 0) : move.type === 'call' && call?.amount;
    if (cost === stack || (move.type === 'fold' && offers('check'))) setDoubted(move);
    else send(move);
  }

  function raiseAsTyped(): void {
    if (typed?.amount) choose({ type: 'raise', to: typed.amount });
  }

  const plain = (
    type: 'fold' | 'check' | 'call' | 'show' | 'muck',
    label: string,
    amount?: number,
  ): ReactNode =>
    offers(type) && <MoveButton {...{ type, label, amount, disabled }} onClick={() => choose({ type })} />;

  return (
    <div className="prompt" role="group" aria-label={t('felt.prompt.title')} tabIndex={-1} ref={groupRef}>
      <div className="moves">
        {plain('fold', t('felt.button.fold'))}
        {plain('muck', t('felt.button.muck'))}
        {plain('check', t('felt.button.check'))}
        {call && plain('call', t('felt.button.call', { amount: call.amount }), call.amount)}
        {plain('show', t('felt.button.show'))}
        {typed && (
          <MoveButton
            type="raise"
            label={raiseLabel(scene, typed.amount)}
            amount={typed.amount}
            disabled={disabled || typed.amount === null}
            onClick={raiseAsTyped}
            onShortcut={raise.min < raise.max ? () => inputRef.current?.focus() : undefined}
          />
        )}
      </div>
      {typed && raise.min < raise.max && (
        <BetSizer
          range={raise}
          {...{ text, typed, disabled, inputRef }}
          onChange={setText}
          onEnter={raiseAsTyped}
        />
      )}
      {offers('muck') && <p className="dock-note">{t('felt.prompt.beaten')}</p>}
      {doubted?.type === 'fold' && (
        <Question
          title={t('felt.prompt.foldTitle')}
          onClose={() => setDoubted(null)}
          no={{ text: t('felt.prompt.checkInstead'), choose: () => send({ type: 'check' }) }}
          yes={{ text: t('felt.prompt.foldAnyway'), choose: () => send(doubted) }}
        >
          {t('felt.prompt.checkIsFree')}
        </Question>
      )}
      {doubted && doubted.type !== 'fold' && (
        <Question
          title={t('felt.prompt.allInTitle')}
          onClose={() => setDoubted(null)}
          yes={{ text: t('felt.prompt.allInButton'), choose: () => send(doubted) }}
        >
          {t('felt.prompt.allInText', { chips: stack })}
        </Question>
      )}
    </div>
  );
}
