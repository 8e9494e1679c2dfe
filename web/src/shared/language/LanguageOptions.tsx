import type { ReactNode } from 'react';
import { LANGUAGES, ownName } from '../../../../src/language/index.js';

export function LanguageOptions(): ReactNode {
  return LANGUAGES.map((language) => (
    <option key={language} value={language} lang={language}>
      {ownName(language)}
    </option>
  ));
}
