import type { ReactNode } from 'react';
import type { TournamentDetails } from '../../../../src/protocol/index.js';
import { formatStakes, shortChips } from '../../shared/amounts.js';
import { Pending } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { formatSpan } from '../../shared/words.js';
import { useTournament } from './tournament-context.js';
import { useLive } from './use-live.js';
import { wasSharedOut } from './wording.js';

function Nothing({ children }: { children: string }): ReactNode {
  return <p className="nothing soft">{children}</p>;
}

export function Tables(): ReactNode {
  const { tournament, own, go } = useTournament();
  const { value, error } = useLive<TournamentDetails>('');
  if (tournament.stage === 'registering') return <Nothing>{t('field.tables.notDrawn')}</Nothing>;
  if (tournament.stage !== 'running') return <Nothing>{t('field.tables.allClosed')}</Nothing>;
  if (!value) return <Pending error={error} />;
  return (
    <ul className="field-tables plain-list">
      {value.tables.map(({ tableId, number, players }) => (
        <li key={tableId}>
          <button type="button" data-own={tableId === own?.tableId} onClick={() => go({ tableId })}>
            <strong>{t('field.table', { table: number })}</strong>{' '}
            {tableId === own?.tableId ? t('field.tables.yours') : t('field.tables.players', { players })}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Places that pay the same share a row. */
function bandsOf(prizes: number[]): { first: number; last: number; prize: number }[] {
  return [...new Set(prizes)].map((prize) => ({
    first: prizes.indexOf(prize) + 1,
    last: prizes.lastIndexOf(prize) + 1,
    prize,
  }));
}

function placesOf(first: number, last: number): string {
  const ordinal = (place: number): string => t('common.ordinal', { place });
  return last > first
    ? t('field.prizes.places', { first: ordinal(first), last: ordinal(last) })
    : ordinal(first);
}

export function Prizes(): ReactNode {
  const { tournament, field } = useTournament();
  const { value, error } = useLive<TournamentDetails>('');
  if (tournament.entry === 0) return <Nothing>{t('field.prizes.free')}</Nothing>;
  if (tournament.stage === 'cancelled') return <Nothing>{t('field.prizes.cancelled')}</Nothing>;
  if (wasSharedOut(tournament)) return <Nothing>{t('field.prizes.sharedOut')}</Nothing>;
  if (!value) return <Pending error={error} />;
  const next = tournament.stage === 'running' ? (field.nextPrize?.place ?? 0) : 0;
  return (
    <>
      {field.pool > 0 && (
        <table className="listing">
          <thead className="eyebrow">
            <tr>
              <th scope="col" className="wide">
                {t('field.prizes.placeColumn')}
              </th>
              <th scope="col">{t('field.prizes.prizeColumn')}</th>
            </tr>
          </thead>
          <tbody>
            {bandsOf(value.prizes).map(({ first, last, prize }) => {
              const isNext = first <= next && next <= last;
              return (
                <tr key={first} data-own={isNext}>
                  <th scope="row">
                    {placesOf(first, last)} {isNext && <small>{t('field.prizes.nextToBeWon')}</small>}
                  </th>
                  <td>{t.number(prize)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      <p className="soft">
        {t('field.prizes.paidToWallet')} {field.registrationOpen && `${t('field.prizes.growing')} `}
        {field.bounty > 0 && t('field.prizes.bounty', { amount: field.bounty })}
      </p>
    </>
  );
}

export function Schedule(): ReactNode {
  const { tournament, field } = useTournament();
  const { value, error } = useLive<TournamentDetails>('');
  if (!value) return <Pending error={error} />;
  const { breakEverySeconds, breakSeconds, lateLevels } = field;
  const now = tournament.stage === 'running' ? tournament.level : 0;
  function startOf(index: number): string {
    const played = index * tournament.levelSeconds;
    const breaks = breakEverySeconds > 0 ? Math.floor(played / breakEverySeconds) : 0;
    return formatSpan(played + breaks * breakSeconds) || t('field.schedule.atTheStart');
  }
  return (
    <>
      <table className="listing">
        <thead className="eyebrow">
          <tr>
            <th scope="col" className="wide">
              {t('field.schedule.levelColumn')}
            </th>
            <th scope="col">{t('field.schedule.blindsColumn')}</th>
            <th scope="col">{t('page.field.ante')}</th>
            <th scope="col">{t('field.schedule.timeElapsedColumn')}</th>
          </tr>
        </thead>
        <tbody>
          {value.levels.map((stakes, index) => (
            <tr key={index} data-own={index + 1 === now} data-out={index + 1 < now}>
              <th scope="row">
                {t.number(index + 1)} {index + 1 === now && <small>{t('field.schedule.currentLevel')}</small>}
              </th>
              <td>{formatStakes(stakes)}</td>
              <td>{stakes.ante > 0 && shortChips(stakes.ante)}</td>
              <td>{startOf(index)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="soft">
        {t('field.schedule.newLevel')} {breakEverySeconds > 0 && `${t('field.schedule.withBreaks')} `}
        {lateLevels > 0 && t('field.schedule.registrationCloses', { level: lateLevels })}
      </p>
    </>
  );
}
