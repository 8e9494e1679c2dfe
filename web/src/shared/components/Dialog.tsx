import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { messageOf } from '../api.js';
import { t } from '../language/current.js';
import { Icon } from './Icon.js';

interface Props {
  title: string;
  size?: 'wide' | 'full';
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. A child marked `data-autofocus` gets the focus. */
export function Dialog({ title, size, onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  // Closing it before it leaves the document is what gives the focus back to whatever opened it.
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className="dialog panel"
      data-size={size}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // React passes the event on to a dialog that this one was opened from.
        event.stopPropagation();
        onClose();
      }}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <button type="button" className="button quiet" aria-label={t('page.closeButton')} onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}

export function Failure({ children }: { children: string | null | undefined }): ReactNode {
  if (!children) return null;
  return (
    <p className="error" role="alert">
      {children}
    </p>
  );
}

/** Stands in for something that is being fetched, or could not be. */
export function Pending({ error }: { error?: unknown }): ReactNode {
  return (
    <p className="soft" role="status">
      {error ? messageOf(error) : t('page.loading')}
    </p>
  );
}

interface QuestionProps extends Props {
  yes: { text: string; choose: () => void };
  /** The harmless answer, which has the focus. By default it only closes the question. */
  no?: { text: string; choose: () => void };
}

export function Question({ title, onClose, yes, no, children }: QuestionProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="soft">{children}</p>
      <footer>
        <button
          type="button"
          className={no ? 'button primary' : 'button'}
          data-autofocus
          onClick={no?.choose ?? onClose}
        >
          {no?.text ?? t('page.cancelButton')}
        </button>
        <button type="button" className={no ? 'button' : 'button primary'} onClick={yes.choose}>
          {yes.text}
        </button>
      </footer>
    </Dialog>
  );
}
