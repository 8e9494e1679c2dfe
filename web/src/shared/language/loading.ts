import { lazy, use, type ComponentType, type LazyExoticComponent, type ReactNode } from 'react';
import { localeFor, type Catalogue, type Namespace } from '../../../../src/language/index.js';
import { learn, speak, t } from './current.js';

const FILES = import.meta.glob<Catalogue>('../../../../locales/*/*.json', { import: 'default' });

/** Every page has these. */
const ALWAYS: Namespace[] = ['common', 'poker', 'page'];

let settled: Promise<void> | undefined;
const loads = new Map<Namespace, Promise<void>>();

function settleLanguage(): Promise<void> {
  speak(localeFor(null, navigator.languages));
  document.documentElement.lang = t.locale;
  return Promise.resolve();
}

function load(name: Namespace): Promise<void> {
  const loading =
    loads.get(name) ??
    (settled ??= settleLanguage()).then(async () => {
      learn(name, (await FILES[`../../../../locales/${t.language}/${name}.json`]?.()) ?? {});
    });
  loads.set(name, loading);
  return loading;
}

/** Like React's `lazy`, and fetches the catalogues that the component needs beside its code. */
export function lazyWith<Props>(
  names: Namespace[],
  code: () => Promise<{ default: ComponentType<Props> }>,
): LazyExoticComponent<ComponentType<Props>> {
  return lazy(async () => (await Promise.all([code(), ...[...ALWAYS, ...names].map(load)]))[0]);
}

/** Waits for the words of every page, and for those named. */
export function Worded({ by = [], children }: { by?: Namespace[]; children: ReactNode }): ReactNode {
  for (const loading of [...ALWAYS, ...by].map(load)) use(loading);
  return children;
}
