import type { ReactNode } from 'react';
import { readFields, textOf, type Field, type Texts } from '../fields.js';
import { t } from '../language/current.js';

interface Props {
  fields: readonly Field[];
  texts: Texts;
  onChange: (texts: Texts) => void;
}

export function AmountFields({ fields, texts, onChange }: Props): ReactNode {
  return (
    <div className="amount-fields">
      {fields.map((field) => (
        <label className="field" key={field.key}>
          {field.label}
          <input
            type="text"
            className="input"
            inputMode="decimal"
            autoComplete="off"
            placeholder={
              field.initial === undefined ? (field.whenEmpty ?? t('page.field.usualPlaceholder')) : undefined
            }
            aria-invalid={readFields([field], texts).error !== undefined}
            value={textOf(field, texts)}
            onChange={(event) => onChange({ ...texts, [field.key]: event.target.value })}
          />
        </label>
      ))}
    </div>
  );
}
