import type { ReactNode } from 'react';
import { stakesInWords } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';
import { formatTime, moment } from '../../shared/words.js';
import { formatClock, useTimeLeft } from '../countdown.js';
import { useTournament, type TournamentState } from './tournament-context.js';

const HOUR_MS = 3_600_000;

export function Countdown({ to }: { to: number }): ReactNode {
  return formatClock(useTimeLeft(useTournament().hall.session.serverNow, to));
}

/** What is being timed, and the time that is left of it. */
export function clockOf({ hall, tournament, field }: TournamentState): [label: string, time: ReactNode] {
  const { level, levelEndsAt, levelLeftMs } = tournament;
  if (hall.scene.view.pausedByHost) return [t('field.paused'), formatClock(levelLeftMs)];
  if (field.break) {
    const { endsAt } = field.break;
    return [
      t('field.break'),
      endsAt === null ? formatClock(field.breakSeconds * 1000) : <Countdown to={endsAt} />,
    ];
  }
  return [
    t('field.level', { level }),
    levelEndsAt === null ? formatClock(levelLeftMs) : <Countdown to={levelEndsAt} />,
  ];
}

function Start({ at }: { at: number }): ReactNode {
  const leftMs = useTimeLeft(useTournament().hall.session.serverNow, at);
  return leftMs < HOUR_MS ? formatClock(leftMs) : formatTime(at);
}

function linesOf(state: TournamentState): {
  label: string;
  figure: ReactNode;
  main: string;
  notes: string[];
} {
  const { hall, tournament, field } = state;
  const { rules, startsAt, pausedByHost } = hall.scene.view;
  if (tournament.stage === 'registering') {
    return {
      label: field.registrationOpen ? t('field.board.registrationOpen') : t('field.board.registrationClosed'),
      figure:
        startsAt === undefined ? (
          <small>{t('field.board.entries', { entries: tournament.entries })}</small>
        ) : (
          <Start at={startsAt} />
        ),
      main:
        startsAt === undefined ? t('field.board.startsByHost') : t('field.board.starts', moment(startsAt)),
      notes: [t('field.board.firstBlinds', { blinds: stakesInWords(rules) })],
    };
  }
  const [label, figure] = clockOf(state);
  const notes = [
    pausedByHost && t('field.board.untilResumed'),
    field.break?.endsAt === null && t('field.board.lastHandsBeforeBreak'),
    t('field.board.nextBlinds', { blinds: stakesInWords(tournament.nextLevel) }),
    field.nextBreakAt !== null && t('field.board.nextBreak', { time: formatTime(field.nextBreakAt) }),
    field.registrationOpen && t('field.board.lateEntry', { level: field.lateLevels }),
  ];
  return {
    label: field.handForHand ? `${label} · ${t('field.handForHand')}` : label,
    figure,
    main: t('field.board.blinds', { blinds: stakesInWords(rules) }),
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

/** The clock of a tournament that is not over, in whatever size its surroundings give it. */
export function LevelBoard(): ReactNode {
  const { label, figure, main, notes } = linesOf(useTournament());
  return (
    <div className="level-board">
      <h2>{label}</h2>
      <p className="level-time" role="timer">
        {figure}
      </p>
      <p className="level-blinds">{main}</p>
      <p className="level-notes">
        {notes.map((note) => (
          <span key={note}>{note}</span>
        ))}
      </p>
    </div>
  );
}

export function Figures({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="figures">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
