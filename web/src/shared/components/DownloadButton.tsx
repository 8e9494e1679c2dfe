import type { ReactNode } from 'react';
import { download } from '../api.js';
import { t } from '../language/current.js';
import { useSubmission } from '../requests.js';
import { Failure } from './Dialog.js';
import { Icon } from './Icon.js';

export function DownloadButton({ path, children }: { path: string; children: string }): ReactNode {
  const { busy, error, submit } = useSubmission();
  return (
    <>
      <button
        type="button"
        className="button"
        aria-disabled={busy}
        onClick={() => submit(() => download(path))}
      >
        <Icon name="download" /> {busy ? t('page.preparingDownload') : children}
      </button>
      <Failure>{error}</Failure>
    </>
  );
}
