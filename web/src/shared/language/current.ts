import { Children, type ReactNode } from 'react';
import {
  makeWords,
  type Catalogue,
  type Locale,
  type MessageKey,
  type Namespace,
  type Values,
  type Words,
} from '../../../../src/language/index.js';

const catalogues = new Map<Namespace, Catalogue>();
const catalogueOf = (name: Namespace): Catalogue => catalogues.get(name) ?? {};

/** The reader's words. A page keeps one language until it is loaded again. */
export let t: Words = makeWords('en', catalogueOf);

export function speak(locale: Locale): void {
  // Someone in Sweden who reads our English still tells the time by 24 hours.
  const { hourCycle } = new Intl.DateTimeFormat(undefined, { hour: 'numeric' }).resolvedOptions();
  t = makeWords(locale, catalogueOf, { hourCycle });
}

export function learn(name: Namespace, catalogue: Catalogue): void {
  catalogues.set(name, catalogue);
}

/** A message with elements in it: `rich('lobby.hosted', { name: <bdi>{name}</bdi>, b: (inside) => <b>{inside}</b> })`. */
export function rich<Key extends MessageKey>(
  key: Key,
  ...values: Values<Key, Exclude<ReactNode, number>>
): ReactNode {
  return Children.toArray(t.parts(key, ...values));
}
