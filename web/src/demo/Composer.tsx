import { type ReactElement, useRef, useState } from 'react';
import { api, messageOf } from '../shared/api.js';
import { t } from '../shared/language/current.js';

const SUGGESTIONS = [
  '/poker practice',
  '/poker 5/10',
  '/poker omaha practice',
  '/poker tournament',
  '/poker tournament 49 bots',
  '/poker help',
];

export function Composer({ onSent }: { onSent: () => void }): ReactElement {
  const [text, setText] = useState('');
  const [error, setError] = useState('');
  const input = useRef<HTMLInputElement>(null);

  async function send(): Promise<void> {
    if (text.trim() === '') return;
    // Emptied at once, so that a second Enter cannot start a second table.
    setText('');
    setError('');
    try {
      await api('POST', '/v1/demo/messages', {
        text,
        timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      });
      onSent();
    } catch (failure) {
      setText((typedSince) => text + typedSince);
      setError(messageOf(failure));
    }
  }

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        void send();
      }}
    >
      <div className="suggestions" role="group" aria-label={t('demo.composer.suggestions')}>
        {SUGGESTIONS.map((command) => (
          <button
            key={command}
            type="button"
            className="button"
            onClick={() => {
              setText(command);
              input.current?.focus();
            }}
          >
            {command}
          </button>
        ))}
      </div>
      <div className="entry">
        <input
          ref={input}
          className="input"
          aria-label={t('demo.composer.field')}
          placeholder={t('demo.composer.placeholder')}
          value={text}
          onChange={(event) => setText(event.target.value)}
          autoComplete="off"
          autoFocus
          enterKeyHint="send"
        />
        <button className="button primary">{t('demo.composer.sendButton')}</button>
      </div>
      <p className="error" role="alert">
        {error}
      </p>
    </form>
  );
}
