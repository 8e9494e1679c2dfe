import { useEffect, useEffectEvent, useState } from 'react';
import { getSettings } from '../../shared/settings.js';

/** A click aimed at what was there before must not land on a control that has only just appeared. */
export const ARMING_MS = 400;

/** False for a control's first moments. Give the control a new `key` when its meaning changes. */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return armed;
}

const COMPOSING_KEY_CODE = 229;

/** The Enter that confirms what an input method has composed, such as full-width digits, is not meant for us. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari ends the composition first, and leaves only this sign.
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}

/** The Latin capital that a key is marked with. A keyboard that types kana has those where QWERTY has them. */
export function letterOf({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const typed = key.normalize('NFKC');
  const isOtherScript = key === 'Process' || /^(?!\p{Script=Latin})\p{Letter}$/u.test(typed);
  return isOtherScript ? code.replace(/^Key/, '') : typed.toUpperCase();
}

export function isBusyElsewhere(): boolean {
  const typing = document.activeElement?.matches('textarea, select, input[type=text], input[type=search]');
  return typing === true || document.querySelector('dialog[open]') !== null;
}

/** Runs `action` on a plain press of a letter, unless the player is typing or has a dialog open. */
export function useShortcut(letter: string, action: (() => void) | null): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!action || letterOf(event) !== letter || !getSettings().shortcuts) return;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isBusyElsewhere()) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
