import { useState, type ReactNode } from 'react';
import { api } from './api.js';
import { Failure } from './components/Dialog.js';
import { t } from './language/current.js';
import { useResource, useSubmission } from './requests.js';

interface Pages<Page> {
  /** Undefined until the first has come. */
  pages: Page[] | undefined;
  /** Of the first page. */
  error: unknown;
  /** The button that fetches the next page, if there is one. */
  more: ReactNode;
}

/** A listing that goes on at the `cursor` which each page names as `next`. A new `path` needs a new `key`. */
export function usePages<Page extends { next: string | null }>(
  path: string,
  label = t('page.showMoreButton'),
  { refreshMs, version }: { refreshMs?: number; version?: number } = {},
): Pages<Page> {
  const first = useResource<Page>(path, refreshMs, version);
  const [later, setLater] = useState<Page[]>([]);
  const { busy, error, submit } = useSubmission();
  const pages = first.value && [first.value, ...later];
  const cursor = pages?.at(-1)?.next;

  async function fetchFrom(from: string): Promise<void> {
    const url = new URL(path, location.origin);
    url.searchParams.set('cursor', from);
    setLater([...later, await api<Page>('GET', url.href)]);
  }

  const more = cursor && (
    <>
      <Failure>{error}</Failure>
      <button
        type="button"
        className="button more"
        aria-disabled={busy}
        onClick={() => submit(() => fetchFrom(cursor))}
      >
        {label}
      </button>
    </>
  );
  return { pages, error: first.error, more };
}
