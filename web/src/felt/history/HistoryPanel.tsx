import { useState, type ReactNode } from 'react';
import { sayHandMidSentence } from '../../../../src/protocol/index.js';
import type { HandList, HandSummary } from '../../../../src/protocol/index.js';
import { messageOf } from '../../shared/api.js';
import { Dialog, Failure, Pending } from '../../shared/components/Dialog.js';
import { DownloadButton } from '../../shared/components/DownloadButton.js';
import { Net } from '../../shared/components/Net.js';
import { rich, t } from '../../shared/language/current.js';
import { usePages } from '../../shared/use-pages.js';
import { Mark, useDealChecks } from '../deal-check/DealMark.js';
import { useFelt } from '../felt-context.js';
import { handInPlay } from '../pacing/scene.js';
import { InlineCards } from '../table/Card.js';
import { Replay } from './Replay.js';
import './history.css';

function Outcome({ hand: { voided, winners } }: { hand: HandSummary }): ReactNode {
  if (voided) return t('history.void');
  return winners.map(({ name, amount, handCards }, index) => (
    <span key={index}>
      {index > 0 && '; '}
      {handCards
        ? rich('history.wonWith', {
            name: <bdi>{name}</bdi>,
            amount,
            hand: sayHandMidSentence(t, { cards: handCards }),
          })
        : rich('history.won', { name: <bdi>{name}</bdi>, amount })}
    </span>
  ));
}

function titleOf({ handNumber: hand, bombPot, boards }: HandSummary): string {
  if (bombPot && boards) return t('history.bombPotRunTwice', { hand });
  if (boards) return t('history.runTwice', { hand });
  return t(bombPot ? 'felt.bombPotHand' : 'felt.hand', { hand });
}

function Row({ hand, onOpen }: { hand: HandSummary; onOpen: () => void }): ReactNode {
  const check = useDealChecks().find(({ handNumber }) => handNumber === hand.handNumber);
  return (
    <li>
      <button type="button" className="button quiet past-hand" onClick={onOpen}>
        <span className="past-title">
          {titleOf(hand)} {check && <Mark outcome={check.outcome} />}
        </span>
        {hand.you ? <Net amount={hand.you.net} /> : <small className="soft">{t('history.watched')}</small>}
        <span className="past-cards">
          {hand.you?.cards && <InlineCards cards={hand.you.cards} />}
          <span className="past-boards">
            {(hand.boards ?? [hand.board]).map((board, index) => (
              <span key={index}>
                {board.length > 0 && <span className="visually-hidden">{t('history.board')}</span>}
                <InlineCards cards={board} />
              </span>
            ))}
          </span>
        </span>
        <small className="past-outcome soft">
          <Outcome hand={hand} />
        </small>
      </button>
    </li>
  );
}

export default function HistoryPanel(): ReactNode {
  const { session, scene, around, openPanel, closePanel } = useFelt();
  const { pages, error, more } = usePages<HandList>(session.path('hands'), t('history.earlier'));
  const [opened, setOpened] = useState<number | null>(null);
  // The server may have finished a hand that the felt is still showing.
  const hands = (pages ?? [])
    .flatMap((page) => page.hands)
    .filter(({ handNumber }) => handNumber < scene.view.handNumber || !handInPlay(scene.view));

  return (
    <>
      <Dialog title={t('felt.handHistory')} onClose={closePanel}>
        {!pages && !error && <Pending />}
        {pages && hands.length === 0 && <p className="soft">{t('history.empty')}</p>}
        {hands.length > 0 && (
          <footer>
            {!around && (
              <button type="button" className="button" onClick={() => openPanel('results')}>
                {t('felt.results')}
              </button>
            )}
            <DownloadButton path={session.path('hands.phhs')}>{t('history.downloadPhh')}</DownloadButton>
            <DownloadButton path={session.path('hands.txt')}>
              {t('history.downloadForTracker')}
            </DownloadButton>
          </footer>
        )}
        <ul className="rows plain-list">
          {hands.map((hand) => (
            <Row key={hand.handNumber} hand={hand} onOpen={() => setOpened(hand.handNumber)} />
          ))}
        </ul>
        <Failure>{error ? messageOf(error) : null}</Failure>
        {more}
      </Dialog>
      {opened !== null && <Replay handNumber={opened} onClose={() => setOpened(null)} />}
    </>
  );
}
