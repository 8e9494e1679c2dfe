import { lazy, use, type ComponentType, type LazyExoticComponent, type ReactNode } from 'react';
import { localeFor, type Catalogue, type Language, type Namespace } from '../../../../src/language/index.js';
import type { LanguageInUse } from '../../../../src/protocol/index.js';
import { authHeaders } from '../session.js';
import { learn, speak, t } from './current.js';

// Every page carries this list, so it leaves out the catalogues that only the server reads.
const FILES = import.meta.glob<Catalogue>(
  [
    '../../../../locales/*/*.json',
    '!../../../../locales/*/{books,card,club,command,notice,platform,play,problem,refusal,rule}.json',
  ],
  { import: 'default' },
);

/** Every page has these. */
const ALWAYS: Namespace[] = ['common', 'poker', 'page'];

const WAIT_MS = 5000;

let inUse: LanguageInUse | undefined;
let settled: Promise<void> | undefined;
const loads = new Map<Namespace, Promise<void>>();

/** The member's own choice, once any words have arrived. */
export function chosenLanguage(): Language | null {
  return inUse?.chosen ?? null;
}

/** If the service cannot say, the page still has to tell its reader so. */
async function settleLanguage(): Promise<void> {
  inUse = await fetch('/v1/me/language', { headers: authHeaders(), signal: AbortSignal.timeout(WAIT_MS) })
    .then((response) => (response.ok ? (response.json() as Promise<LanguageInUse>) : undefined))
    .catch(() => undefined);
  speak(localeFor(null, [inUse?.locale, ...navigator.languages]));
  document.documentElement.lang = t.locale;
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
