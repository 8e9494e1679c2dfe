import type { ReactNode } from 'react';
import { LANGUAGES } from '../../../../src/language/index.js';
import { api } from '../api.js';
import { Failure } from '../components/Dialog.js';
import { useSubmission } from '../requests.js';
import { LanguageOptions } from './LanguageOptions.js';
import { t } from './current.js';
import { chosenLanguage } from './loading.js';
import './language.css';

/** Nothing happens until the button is pressed: arrow keys change a closed list, and a choice reloads the page. */
export function LanguagePicker(): ReactNode {
  const { busy, error, submit } = useSubmission();
  const choose = (form: FormData): void =>
    submit(async () => {
      await api('PUT', '/v1/me/language', {
        chosen: LANGUAGES.find((each) => each === form.get('language')) ?? null,
      });
      location.reload();
    });
  return (
    <form className="language-picker" action={choose}>
      <label className="field">
        {t('common.language.label')}
        <select className="input" name="language" defaultValue={chosenLanguage() ?? ''}>
          <option value="">{t('common.language.automatic')}</option>
          <LanguageOptions />
        </select>
      </label>
      <button type="submit" className="button" aria-disabled={busy}>
        {t('common.language.change')}
      </button>
      <Failure>{error}</Failure>
    </form>
  );
}
