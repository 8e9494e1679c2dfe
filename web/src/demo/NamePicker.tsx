import { type ReactElement, useState } from 'react';
import { MAX_NAME_LENGTH } from '../../../src/protocol/index.js';
import { messageOf } from '../shared/api.js';
import { rich, t } from '../shared/language/current.js';
import { tokenFor } from './PageLinks.js';
import icon from '../shared/icon.svg';

export function NamePicker({ onToken }: { onToken: (token: string) => void }): ReactElement {
  const [name, setName] = useState('');
  const [error, setError] = useState('');

  async function enter(): Promise<void> {
    if (name.trim() === '') {
      setError(t('demo.welcome.nameMissing'));
      return;
    }
    try {
      onToken(await tokenFor(name, new URLSearchParams(location.search).get('next')));
    } catch (failure) {
      setError(messageOf(failure));
    }
  }

  return (
    <main className="welcome">
      <form
        className="panel"
        onSubmit={(event) => {
          event.preventDefault();
          void enter();
        }}
      >
        <img src={icon} alt="" width={56} height={56} />
        <h1>{t('demo.welcome.title')}</h1>
        <p className="soft">{rich('demo.welcome.text', { command: <code>/poker 5/10</code> })}</p>
        <label className="field">
          {t('demo.welcome.nameField')}
          <input
            className="input"
            value={name}
            onChange={(event) => setName(event.target.value)}
            maxLength={MAX_NAME_LENGTH}
            autoComplete="off"
            autoFocus
            aria-invalid={error !== ''}
            aria-describedby="name-error"
          />
        </label>
        <p id="name-error" className="error" role="alert">
          {error}
        </p>
        <button className="button primary">{t('demo.welcome.enterButton')}</button>
      </form>
    </main>
  );
}
