import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { MAX_GAME_NAME_LENGTH, sayHouseRules, type HouseRules } from '../../../src/protocol/index.js';
import { AmountFields } from '../shared/components/AmountFields.js';
import { Choice } from '../shared/components/Choice.js';
import { Dialog, Failure } from '../shared/components/Dialog.js';
import { Toggle } from '../shared/components/Toggle.js';
import { inFormWords, type Field } from '../shared/fields.js';
import { t } from '../shared/language/current.js';
import { LanguageOptions } from '../shared/language/LanguageOptions.js';
import { useResource, useSubmission } from '../shared/requests.js';
import { gameNames } from '../shared/words.js';
import { estimateInWords } from './estimate.js';
import { labelOf } from './number-fields.js';
import { CHAT_FORM_ID, startTable } from './start-table.js';
import { BLANK_FORM, exampleLevels, fieldsOf, isSlow, readForm, type TableForm } from './table-request.js';

const ZONES = [...new Set([BLANK_FORM.zone, 'UTC', ...Intl.supportedValuesOf('timeZone')])];

export function NewTable({ onClose }: { onClose: () => void }): ReactNode {
  const [form, setForm] = useState<TableForm>(() => ({
    ...BLANK_FORM,
    levels: exampleLevels(),
    language: t.language,
  }));
  const { busy, error: refusal, submit } = useSubmission();
  const { request, error } = readForm(form);
  const { main, more } = fieldsOf(form);
  const house = useResource<HouseRules>('/v1/house-rules').value;
  const rules = house && sayHouseRules(t, house).join(' ');
  const tournament = form.mode === 'tournament';

  function bound<Key extends keyof TableForm>(
    key: Key,
  ): { value: TableForm[Key]; onChange: (value: TableForm[Key]) => void } {
    return { value: form[key], onChange: (value) => setForm({ ...form, [key]: value }) };
  }
  const typed = (
    key: 'levels' | 'payouts' | 'startsAt' | 'endsAt' | 'name' | 'language' | 'zone' | 'from' | 'to',
  ): object => ({
    className: 'input',
    value: form[key],
    onChange: (event: { target: { value: string } }) => bound(key).onChange(event.target.value),
  });
  const row = (fields: readonly Field[]): ReactNode => (
    <AmountFields
      key={fields[0]?.key}
      fields={fields}
      texts={form.texts}
      onChange={bound('texts').onChange}
    />
  );

  function start(event: SyntheticEvent): void {
    event.preventDefault();
    if (request) submit(() => startTable(request, CHAT_FORM_ID));
  }

  return (
    <Dialog title={t('lobby.startTable')} onClose={onClose}>
      <form onSubmit={start}>
        {CHAT_FORM_ID && form.mode !== 'practice' && <p className="soft">{t('lobby.form.cardGoesToChat')}</p>}
        {rules && <p className="soft">{rules}</p>}
        <Choice
          label={t('lobby.form.mode')}
          options={{
            cash: t('lobby.form.mode.cash'),
            tournament: t('lobby.form.mode.tournament'),
            practice: t('lobby.form.mode.practice'),
          }}
          {...bound('mode')}
        />
        <Choice label={t('lobby.form.variant')} options={gameNames()} {...bound('game')} />
        {tournament && (
          <Choice
            label={t('lobby.form.size')}
            options={{ one: t('lobby.form.size.one'), many: t('lobby.form.size.many') }}
            {...bound('size')}
          />
        )}
        {form.mode === 'cash' && (
          <Choice
            label={t('lobby.form.pace')}
            options={{ live: t('lobby.form.pace.live'), slow: t('lobby.form.pace.slow') }}
            {...bound('pace')}
          />
        )}
        {main.map(row)}
        {isSlow(form) && (
          <>
            <div className="amount-fields">
              <label className="field">
                {t('lobby.form.clockFrom')}
                <input type="time" {...typed('from')} />
              </label>
              <label className="field">
                {t('lobby.form.clockUntil')}
                <input type="time" {...typed('to')} />
              </label>
            </div>
            <label className="field">
              {t('lobby.form.timeZone')}
              <select {...typed('zone')}>
                {ZONES.map((zone) => (
                  <option key={zone}>{zone}</option>
                ))}
              </select>
            </label>
            <Toggle checked={form.weekends} onChange={bound('weekends').onChange}>
              {t('lobby.form.weekends')}
            </Toggle>
          </>
        )}
        {tournament && (
          <Choice
            label={t('lobby.form.speed')}
            options={{
              normal: t('lobby.form.speed.normal'),
              turbo: t('lobby.form.speed.turbo'),
              own: t('lobby.form.speed.own'),
            }}
            {...bound('speed')}
          />
        )}
        {tournament && form.speed === 'own' && (
          <label className="field">
            {t('lobby.form.levels')}
            <textarea rows={4} {...typed('levels')} />
          </label>
        )}
        <label className="field">
          {t('lobby.form.name')}
          <input type="text" dir="auto" maxLength={MAX_GAME_NAME_LENGTH} {...typed('name')} />
        </label>
        <Toggle checked={form.openToAll} onChange={bound('openToAll').onChange}>
          {t('lobby.form.openToAll')}
        </Toggle>
        <details className="more-options">
          <summary>{t('lobby.form.moreOptions')}</summary>
          <div>
            {more.map(row)}
            {tournament && (
              <label className="field">
                {t('lobby.form.prizes')}
                <input type="text" placeholder={t('lobby.form.prizesPlaceholder')} {...typed('payouts')} />
              </label>
            )}
            {form.mode !== 'practice' && (
              <label className="field">
                {t('lobby.form.startTime')}
                <input type="datetime-local" {...typed('startsAt')} />
              </label>
            )}
            <label className="field">
              {t('lobby.form.endTime')}
              <input type="datetime-local" {...typed('endsAt')} />
            </label>
            {form.mode !== 'practice' && (
              <label className="field">
                {t('page.cardLanguage.label')}
                <select {...typed('language')}>
                  <LanguageOptions />
                </select>
              </label>
            )}
            <Choice
              label={t('lobby.form.anteKind')}
              options={{ each: t('lobby.form.anteKind.each'), bigBlind: t('lobby.form.anteKind.bigBlind') }}
              {...bound('anteKind')}
            />
            {!tournament && (
              <Toggle checked={form.allowStraddle} onChange={bound('allowStraddle').onChange}>
                {t('lobby.form.allowStraddle')}
              </Toggle>
            )}
            {!tournament && (
              <Toggle checked={form.allowRunItTwice} onChange={bound('allowRunItTwice').onChange}>
                {t('lobby.form.allowRunItTwice')}
              </Toggle>
            )}
          </div>
        </details>
        {tournament && request && (
          <p className="estimate" role="status">
            {estimateInWords(request)}
          </p>
        )}
        <Failure>{error ?? (refusal && inFormWords(refusal, labelOf))}</Failure>
        <footer>
          <button className="button primary" data-autofocus disabled={!request} aria-disabled={busy}>
            {t('lobby.form.startButton')}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
