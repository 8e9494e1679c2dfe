import { Children, type ReactNode } from 'react';
import { sayCard } from '../../../src/protocol/index.js';
import { Dialog } from '../shared/components/Dialog.js';
import { t } from '../shared/language/current.js';
import { describeMoves } from './dock/move-labels.js';
import { useFelt } from './felt-context.js';
import { partsOf, textOf, type Line } from './pacing/narration.js';
import { sharesInWords } from './pacing/odds.js';
import { InlineCards } from './table/Card.js';

/** Enough for everything that one step can add: a deal with ten antes. */
const ANNOUNCED_LINES = 16;

export function LogEntry({ line }: { line: Line }): ReactNode {
  return (
    <>
      {Children.toArray(partsOf(line, (name) => <bdi className="truncate">{name}</bdi>))}{' '}
      {line.cards && <InlineCards cards={line.cards} />}
    </>
  );
}

export function ActionLog(): ReactNode {
  const { scene } = useFelt();
  // The line that a deal adds names the player's cards, which are still face down.
  const log = scene.dealing && scene.you.cards ? scene.log.slice(0, -1) : scene.log;
  return (
    <div className="log" tabIndex={0} role="group" aria-label={t('felt.log.lines')}>
      <ol className="plain-list">
        {log.length === 0 && <li>{t('felt.log.empty')}</li>}
        {log.map((line) => (
          <li key={line.id} data-tone={line.tone}>
            <LogEntry line={line} />
          </li>
        ))}
      </ol>
    </div>
  );
}

export function LogPanel(): ReactNode {
  return (
    <Dialog title={t('felt.log.title')} onClose={useFelt().closePanel}>
      <ActionLog />
    </Dialog>
  );
}

function spoken(line: Line): string {
  const text = textOf(line);
  if (!line.cards) return t('felt.sentence', { line: text });
  const cards = t.list(
    line.cards.map((card) => sayCard(t, card)),
    { style: 'narrow' },
  );
  return t('felt.log.spokenWithCards', { line: text, cards });
}

/** Tells a screen reader what the felt shows, as it shows it. */
export function Announcer(): ReactNode {
  const { scene, shares } = useFelt();
  return (
    <div className="visually-hidden" role="log" aria-live="polite" aria-label={t('felt.log.announcements')}>
      {scene.log.slice(-ANNOUNCED_LINES).map((line) => (
        <p key={line.id}>{spoken(line)}</p>
      ))}
      {shares.length > 0 && <p key={sharesInWords(scene, shares)}>{sharesInWords(scene, shares)}</p>}
      {scene.prompt && <p key={scene.prompt}>{describeMoves(scene)}</p>}
    </div>
  );
}
