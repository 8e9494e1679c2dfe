import { useState, type ReactNode } from 'react';
import {
  MAX_BOMB_POT_EVERY,
  MAX_GAME_NAME_LENGTH,
  parseChips,
  WEEKDAYS,
} from '../../../src/protocol/index.js';
import { readAmount, type Range } from '../shared/amounts.js';
import { t } from '../shared/language/current.js';
import { LanguageOptions } from '../shared/language/LanguageOptions.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { Section } from '../shared/office/Office.js';
import { gameNames } from '../shared/words.js';
import type { LeagueProps } from './league-props.js';

interface NumberProps extends Range {
  name: string;
  initial: number | undefined;
  placeholder?: string;
}

/** A whole number, or nothing. Not every browser's number field takes full-width digits or the reader's marks. */
function NumberInput({ name, initial, placeholder, ...range }: NumberProps): ReactNode {
  return (
    <input
      className="input"
      inputMode="numeric"
      autoComplete="off"
      name={name}
      placeholder={placeholder}
      defaultValue={initial}
      onChange={({ target }) =>
        target.setCustomValidity(target.value.trim() && (readAmount(target.value, range).error ?? ''))
      }
    />
  );
}

/** What a tournament cannot have. */
function CashTerms({ table }: Pick<LeagueProps['league'], 'table'>): ReactNode {
  return (
    <>
      <label className="field">
        {t('league.form.bombPotEvery')}
        <NumberInput
          name="bombPotEvery"
          min={0}
          max={MAX_BOMB_POT_EVERY}
          placeholder={t('league.form.neverPlaceholder')}
          initial={table.bombPotEvery}
        />
      </label>
      <label className="toggle">
        <input type="checkbox" name="allowRunItTwice" defaultChecked={table.allowRunItTwice} />
        {t('league.form.allowRunItTwice')}
      </label>
    </>
  );
}

function Terms({ league: { name, language, schedule, table } }: Pick<LeagueProps, 'league'>): ReactNode {
  const zone = schedule?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <>
      <label className="field">
        {t('league.form.name')}
        <input className="input" name="name" required maxLength={MAX_GAME_NAME_LENGTH} defaultValue={name} />
      </label>
      <label className="field">
        {t('page.cardLanguage.label')}
        <select className="input" name="language" defaultValue={language}>
          <LanguageOptions />
        </select>
      </label>
      <label className="field">
        {t('league.form.variant')}
        <select className="input" name="game" defaultValue={table.game}>
          {Object.entries(gameNames()).map(([game, label]) => (
            <option key={game} value={game}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {table.mode !== 'tournament' && <CashTerms table={table} />}
      <label className="field">
        {t('league.form.weekday')}
        <select className="input" name="weekday" defaultValue={schedule?.weekday ?? ''}>
          <option value="">{t('league.form.noSchedule')}</option>
          {WEEKDAYS.map((weekday) => (
            <option key={weekday} value={weekday}>
              {t('league.form.everyWeekday', { weekday })}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        {t('league.form.timeOfDay')}
        <input className="input" type="time" name="time" required defaultValue={schedule?.time ?? '17:00'} />
      </label>
      <label className="field">
        {t('league.form.timeZone')}
        <select className="input" name="zone" defaultValue={zone}>
          {[...new Set([zone, ...Intl.supportedValuesOf('timeZone')])].map((each) => (
            <option key={each} value={each}>
              {each.replaceAll('_', ' ')}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        {t('league.form.minutes')}
        <NumberInput name="minutes" min={5} max={1440} initial={schedule?.minutes} />
      </label>
    </>
  );
}

export function Organize({ league, send }: LeagueProps): ReactNode {
  const [asked, setAsked] = useState<'terms' | 'season' | 'end' | null>(null);
  const onClose = (): void => setAsked(null);
  const season = league.seasons.length;

  function save({
    name,
    language,
    game,
    bombPotEvery,
    allowRunItTwice,
    weekday,
    time,
    zone,
    minutes,
  }: Partial<Record<string, string>>): Promise<void> {
    const schedule = weekday
      ? { weekday, time, zone, minutes: parseChips(minutes ?? '', t) ?? undefined }
      : null;
    const old = league.table;
    const chosen = {
      game,
      bombPotEvery: parseChips(bombPotEvery ?? '', t) ?? 0,
      allowRunItTwice: allowRunItTwice !== undefined,
    };
    const isSame =
      game === (old.game ?? 'holdem') &&
      chosen.bombPotEvery === (old.bombPotEvery ?? 0) &&
      chosen.allowRunItTwice === (old.allowRunItTwice ?? false);
    const table = isSame ? undefined : { ...old, ...chosen };
    return send('PATCH', '', { name, language, schedule, table });
  }

  return (
    <Section title={t('league.organize.title')}>
      <div className="controls">
        <button type="button" className="button" onClick={() => setAsked('terms')}>
          {t('league.organize.terms')}
        </button>
        <button type="button" className="button" onClick={() => setAsked('season')}>
          {t('league.organize.endSeasonButton', { season })}
        </button>
        <button type="button" className="button danger" onClick={() => setAsked('end')}>
          {t('league.organize.endLeagueButton')}
        </button>
      </div>
      {asked === 'terms' && (
        <ActionDialog
          title={t('league.organize.terms')}
          confirm={t('league.organize.saveButton')}
          act={save}
          onClose={onClose}
        >
          <Terms league={league} />
        </ActionDialog>
      )}
      {asked === 'season' && (
        <ActionDialog
          title={t('league.organize.endSeasonQuestion', { season })}
          confirm={t('league.organize.endSeasonConfirm')}
          act={() => send('POST', '/end-season', { season })}
          onClose={onClose}
        >
          <p className="soft">{t('league.organize.endSeasonText')}</p>
        </ActionDialog>
      )}
      {asked === 'end' && (
        <ActionDialog
          title={t('league.organize.endLeagueQuestion')}
          confirm={t('league.organize.endLeagueConfirm')}
          act={() => send('POST', '/end')}
          onClose={onClose}
        >
          <p className="soft">{t('league.organize.endLeagueText')}</p>
        </ActionDialog>
      )}
    </Section>
  );
}
