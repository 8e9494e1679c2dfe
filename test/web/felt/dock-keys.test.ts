import { expect, test } from '@jest/globals';
import { letterOf } from '../../../web/src/felt/dock/input.js';

test.each([
  ['QWERTY', 'f', 'KeyF', 'F'],
  ['AZERTY, which has M elsewhere', 'm', 'Semicolon', 'M'],
  ['AZERTY, at the place of QWERTY’s M', ',', 'KeyM', ','],
  ['Neo, at the place of QWERTY’s C', 'ä', 'KeyC', 'Ä'],
  ['kana', 'は', 'KeyF', 'F'],
  ['full-width Latin', 'ｒ', 'KeyR', 'R'],
  ['an input method', 'Process', 'KeyC', 'C'],
])('a shortcut goes by the letter on its key: %s', (_, key, code, letter) => {
  expect(letterOf({ key, code })).toBe(letter);
});
