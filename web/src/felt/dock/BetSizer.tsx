import { useId, type ReactNode, type Ref } from 'react';
import type { Range, TypedAmount } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';
import { AmountSlider } from '../AmountSlider.js';
import { useFelt } from '../felt-context.js';
import { isComposing } from './input.js';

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
  const choose = (amount: number): void => onChange(t.number(amount));
  const sizes = (you.raiseSizes ?? []).map(({ size, to }) => ({ label: t(`felt.sizer.${size}`), to }));
  // Where the limit stops short of the stack, the pot is the most.
  const mayGoAllIn = range.max === (seat?.stack ?? 0) + (seat?.bet ?? 0);
  const presets = [
    { label: t('felt.sizer.min'), to: range.min },
    ...sizes,
    ...(mayGoAllIn ? [{ label: t('felt.sizer.max'), to: range.max }] : []),
  ];

  return (
    <fieldset className="sizer" disabled={disabled} aria-label={t('felt.sizer.title')}>
      <div className="presets">
        {presets.map(({ label, to }, index) => (
          <button
            key={index}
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
          label={t('felt.sizeSlider')}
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
        aria-label={t('felt.sizer.amount')}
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
