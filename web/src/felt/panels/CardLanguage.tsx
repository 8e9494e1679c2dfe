import { useState, type ReactNode, type SyntheticEvent } from 'react';
import type { TableLanguage } from '../../../../src/protocol/index.js';
import { api } from '../../shared/api.js';
import { Failure } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { LanguageOptions } from '../../shared/language/LanguageOptions.js';
import { useResource, useSubmission } from '../../shared/requests.js';

/** Nothing is sent until the button is pressed: arrow keys change a closed list, and each change edits the card. */
export function CardLanguage({ tableId }: { tableId: string }): ReactNode {
  const path = `/v1/tables/${tableId}/language`;
  const present = useResource<TableLanguage>(path).value?.language;
  const [chosen, setChosen] = useState<string>();
  const [saved, setSaved] = useState<string>();
  const { busy, error, submit } = useSubmission();
  const language = chosen ?? present;

  function change(event: SyntheticEvent): void {
    event.preventDefault();
    submit(async () => {
      await api('PUT', path, { language });
      setSaved(language);
    });
  }

  return (
    <form onSubmit={change}>
      <label className="field">
        {t('page.cardLanguage.label')}
        <select
          className="input"
          value={language ?? ''}
          disabled={!language}
          onChange={({ target }) => setChosen(target.value)}
        >
          {language && <LanguageOptions />}
        </select>
      </label>
      <Failure>{error}</Failure>
      <button className="button" disabled={!language} aria-disabled={busy}>
        {t('page.cardLanguage.changeButton')}
      </button>
      <p className="soft" role="status">
        {t(saved && saved === language ? 'page.cardLanguage.changed' : 'page.cardLanguage.hint')}
      </p>
    </form>
  );
}
