import type { ReactNode } from 'react';
import { Avatar } from '../../shared/components/Avatar.js';
import { rich, t } from '../../shared/language/current.js';
import { useTournament } from './tournament-context.js';

const STEPS = 3;

/** Takes the clock's place at the end. */
export function Podium(): ReactNode {
  const { stage, places, entry } = useTournament().tournament;
  if (stage === 'cancelled') {
    return (
      <div className="level-board">
        <h2>{t('field.podium.cancelled')}</h2>
        <p className="level-blinds">{t('field.podium.cancelledText', { paid: entry > 0 })}</p>
      </div>
    );
  }
  const [winner, ...tied] = places.filter(({ place }) => place === 1);
  return (
    <div className="podium">
      <h2>
        {winner && tied.length === 0
          ? rich('field.podium.winner', { name: <bdi>{winner.name}</bdi> })
          : t('field.podium.over')}
      </h2>
      <ol className="plain-list">
        {places.slice(0, STEPS).map(({ memberId, name, place, prize }, index) => (
          <li key={index} data-place={place}>
            <Avatar memberId={memberId} name={name} />
            <bdi className="truncate">{name}</bdi>
            <p>
              <strong>{t('common.ordinal', { place })}</strong> {prize > 0 && t.number(prize)}
            </p>
          </li>
        ))}
      </ol>
    </div>
  );
}
