import type { ReactNode } from 'react';
import { leaguePath, saySchedule, type LeagueList } from '../../../src/protocol/index.js';
import { t } from '../shared/language/current.js';
import { useResource } from '../shared/requests.js';

export function Leagues(): ReactNode {
  const leagues = useResource<LeagueList>('/v1/leagues').value?.leagues ?? [];
  if (leagues.length === 0) return null;
  return (
    <section aria-labelledby="leagues-title">
      <h2 id="leagues-title">{t('lobby.leagues.title')}</h2>
      <ul className="past-tables rows panel plain-list">
        {leagues.map(({ leagueId, name, schedule, ended }) => (
          <li key={leagueId} className="past-table">
            <a href={leaguePath(leagueId)}>
              <bdi>{name}</bdi>
            </a>
            <span className="soft">
              {ended ? t('lobby.leagues.ended') : schedule && saySchedule(t, schedule)}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
