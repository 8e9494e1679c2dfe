import { useEffect, useRef } from 'react';
import type { Street } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import { changeSettings, useSettings } from '../../shared/settings.js';
import type { Scene } from '../pacing/scene.js';

function hintFor(street: Street, isOmaha: boolean): string {
  return isOmaha && (street === 'preflop' || street === 'flop')
    ? t(`felt.hint.omaha.${street}`)
    : t(`felt.hint.${street}`);
}

/** A hint for this point of a newcomer's first hand. Hints turn themselves off once it is over. */
export function useHint({ view, you }: Scene): string | undefined {
  const { hints } = useSettings();
  const hintedHand = useRef<number | null>(null);
  const dealtIn = you.cards !== null;

  useEffect(() => {
    if (!hints) hintedHand.current = null;
    else if (hintedHand.current === null) hintedHand.current = dealtIn ? view.handNumber : null;
    else if (hintedHand.current !== view.handNumber) changeSettings({ hints: false });
  }, [hints, dealtIn, view.handNumber]);

  return hints && dealtIn && view.street ? hintFor(view.street, view.rules.game === 'omaha') : undefined;
}
