import { useId, type ReactNode, type Ref } from 'react';
import { formatChips } from '../../../../src/protocol/index.js';
import type { Range, TypedAmount } from '../../shared/amounts.js';
import { AmountSlider } from '../AmountSlider.js';
import { useFelt } from '../felt-context.js';
import { isComposing } from './input.js';

const SIZES = { halfPot: '½ pot', threeQuarterPot: '¾ pot', pot: 'Pot' };

interface Props {
  range: Range;
  text: string;
  typed: TypedAmount;
  disabled: boolean;
  inputRef: Ref<HTMLInputElement>;
  onChange: (text: string) => void;
  onEnter: () => void;
}

export function BetSizer({ range, text, typed, disabled, inputRef, onChange, onEnter }: Props): ReactNode {
  const { scene, seat } = useFelt();
  const { view, you } = scene;
  const errorId = useId();
  const choose = (amount: number): void => onChange(formatChips(amount));
  const sizes = (you.raiseSizes ?? []).map(({ size, to }) => ({ label: SIZES[size], to }));
  // Where the limit stops short of the stack, the pot is the most.
  const mayGoAllIn = range.max === (seat?.stack ?? 0) + (seat?.bet ?? 0);
  const presets = [
    { label: 'Min', to: range.min },
    ...sizes,
    ...(mayGoAllIn ? [{ label: 'Max', to: range.max }] : []),
  ];

  return (
    <fieldset className="sizer" disabled={disabled} aria-label="Bet size">
      <div className="presets">
        {presets.map(({ label, to }) => (
          <button
            key={label}
            type="button"
            className="button"
            aria-pressed={to === typed.amount}
            onClick={() => choose(to)}
          >
            {label}
          </button>
        ))}
      </div>
      {typed.error ? (
        <p className="error" id={errorId} role="alert">
          {typed.error}
        </p>
      ) : (
        <AmountSlider
          label="Size slider"
          range={range}
          step={view.rules.smallBlind}
          amount={typed.amount}
          onChange={choose}
        />
      )}
      <input
        ref={inputRef}
        type="text"
        className="input"
        inputMode="decimal"
        enterKeyHint="send"
        autoComplete="off"
        aria-label="Amount"
        aria-invalid={typed.amount === null}
        aria-describedby={typed.error && errorId}
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onFocus={(event) => event.target.select()}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent)) return;
          if (event.key === 'Escape') event.currentTarget.blur();
          if (event.key !== 'Enter') return;
          // Or the same press would answer the question that it may bring up.
          event.preventDefault();
          onEnter();
        }}
      />
    </fieldset>
  );
}
