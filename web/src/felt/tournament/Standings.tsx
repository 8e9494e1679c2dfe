import type { ReactNode } from 'react';
import type { TournamentView } from '../../../../src/protocol/index.js';
import { formatStakes, stakesInWords } from '../../shared/amounts.js';
import { Dialog } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { formatClock, useTimeLeft } from '../countdown.js';
import { useFelt } from '../felt-context.js';

function LevelClock({ tournament }: { tournament: TournamentView }): ReactNode {
  const { levelEndsAt, levelLeftMs } = tournament;
  const runningMs = useTimeLeft(useFelt().session.serverNow, levelEndsAt ?? 0);
  return <span>{formatClock(levelEndsAt === null ? levelLeftMs : runningMs)}</span>;
}

export function LevelButton({ tournament }: { tournament: TournamentView }): ReactNode {
  const { openPanel } = useFelt();
  return (
    <button
      type="button"
      className="button corner"
      data-corner="top-left"
      title={t('felt.tourney.buttonTip')}
      onClick={() => openPanel('tournament')}
    >
      <small>{t('felt.tourney.level', { level: tournament.level })}</small>{' '}
      <LevelClock tournament={tournament} />
    </button>
  );
}

export function Level({ tournament }: { tournament: TournamentView }): ReactNode {
  const { stage, level, nextLevel, entries, places, prizes } = tournament;
  const { rules } = useFelt().scene.view;
  const pool = prizes.reduce((total, prize) => total + prize, 0);
  return (
    <dl className="facts">
      <div>
        <dt>{t('felt.tourney.level', { level })}</dt>
        <dd>{formatStakes(rules)}</dd>
      </div>
      <div>
        <dt>{t('felt.tourney.nextBlindsIn', { blinds: stakesInWords(nextLevel) })}</dt>
        <dd>
          <LevelClock tournament={tournament} />
        </dd>
      </div>
      <div>
        <dt>{stage === 'running' ? t('felt.tourney.playersLeft') : t('felt.tourney.entries')}</dt>
        <dd>
          {stage === 'running'
            ? t('felt.tourney.leftOf', { left: entries - places.length, entries })
            : t.number(entries)}
        </dd>
      </div>
      <div>
        <dt>{t('felt.tourney.pool')}</dt>
        <dd>{t.number(pool)}</dd>
      </div>
    </dl>
  );
}

/** The prizes that are still to be won, and then those who are out. */
function Places({ tournament: { prizes, places, entries } }: { tournament: TournamentView }): ReactNode {
  const { session } = useFelt();
  const open = prizes.slice(0, entries - places.length).filter((prize) => prize > 0);
  if (open.length + places.length === 0) return null;
  return (
    <table className="standings">
      <thead className="eyebrow">
        <tr>
          <th scope="col">{t('felt.tourney.player')}</th>
          <th scope="col">{t('felt.tourney.place')}</th>
          <th scope="col">{t('felt.tourney.prize')}</th>
        </tr>
      </thead>
      <tbody>
        {open.map((prize, index) => (
          <tr key={index}>
            <td className="soft">{t('felt.tourney.unwon')}</td>
            <td>{t('common.ordinal', { place: index + 1 })}</td>
            <td>{t.number(prize)}</td>
          </tr>
        ))}
        {places.map(({ memberId, name, place, prize }) => (
          <tr key={memberId} data-own={memberId === session.memberId}>
            <td className="truncate">
              <bdi>{name}</bdi>
            </td>
            <td>{t('common.ordinal', { place })}</td>
            <td>{t.number(prize)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TournamentPanel(): ReactNode {
  const { scene, closePanel } = useFelt();
  const { tournament } = scene.view;
  if (!tournament) return null;
  return (
    <Dialog title={t('felt.tourney.title')} onClose={closePanel}>
      <Level tournament={tournament} />
      <Places tournament={tournament} />
      <p className="soft">
        {t('felt.tourney.terms', {
          paid: tournament.entry > 0,
          entry: tournament.entry,
          stack: tournament.startingStack,
        })}
      </p>
    </Dialog>
  );
}
