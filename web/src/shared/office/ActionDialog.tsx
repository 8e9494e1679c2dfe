import { useState, type ReactNode, type SyntheticEvent } from 'react';
import { Dialog, Failure } from '../components/Dialog.js';
import { t } from '../language/current.js';
import { useSubmission } from '../requests.js';

interface Props {
  title: string;
  confirm: string;
  /** Gets the dialog's named fields. If it fails, the dialog stays open and says why. */
  act: (fields: Partial<Record<string, string>>) => Promise<unknown>;
  /** What is wrong with the fields as they are. It is shown once the person has tried to go on. */
  fault?: string;
  onClose: () => void;
  children: ReactNode;
}

/** Asks before something that cannot be taken back. */
export function ActionDialog({ title, confirm, act, fault, onClose, children }: Props): ReactNode {
  const { busy, error, submit } = useSubmission();
  const [tried, setTried] = useState(false);

  function send(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    setTried(true);
    if (fault !== undefined) return;
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    submit(() => act(fields).then(onClose));
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={send}>
        {children}
        <Failure>{tried && fault !== undefined ? fault : error}</Failure>
        <footer>
          <button type="button" className="button" onClick={onClose}>
            {t('office.dialog.cancelButton')}
          </button>
          <button className="button primary" aria-disabled={busy}>
            {confirm}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

export function ReferenceField(): ReactNode {
  return (
    <label className="field">
      {t('office.bookkeepingReference')}
      <input className="input" name="reference" required maxLength={200} autoComplete="off" data-autofocus />
    </label>
  );
}
