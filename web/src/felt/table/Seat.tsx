import type { CSSProperties, ReactNode } from 'react';
import {
  HOLE_CARDS,
  LONGEST_LIVE_TURN_MS,
  type HeldChair,
  type SeatView,
  type TableView,
} from '../../../../src/protocol/index.js';
import { shortChips } from '../../shared/amounts.js';
import { Avatar } from '../../shared/components/Avatar.js';
import { Icon } from '../../shared/components/Icon.js';
import { t } from '../../shared/language/current.js';
import { useTimeLeft } from '../countdown.js';
import { handInPlay, holdsCards, winningsOf, type LastMove, type Scene } from '../pacing/scene.js';
import { Card, type Winning } from './Card.js';
import { variables } from './css.js';
import type { SeatName } from './seat-names.js';

const URGENT_MS = 5000;
const EXACT_STACK_BELOW = 10_000_000;
const MARKERS = [
  ['dealer', 'button'],
  ['smallBlind', 'smallBlindChair'],
  ['bigBlind', 'bigBlindChair'],
] as const;

type Tag = LastMove | 'mucked' | 'leaving' | 'sittingOut' | 'waiting';

function tagOf(seat: SeatView, own: boolean, { view, lastMoves, glow }: Scene): Tag | null {
  const lastMove = lastMoves[seat.chair];
  if (seat.cards) return null;
  if (seat.status === 'mucked') return 'mucked';
  if (seat.leaving) return 'leaving';
  if (seat.status === 'folded') return 'fold';
  if (seat.status === 'sittingOut') return 'sittingOut';
  if (seat.status === 'waiting') return handInPlay(view) ? 'waiting' : null;
  const onTheClock = glow === seat.chair && view.turn?.chair === seat.chair;
  // One's own last move is no news, and its tag would cover one's cards.
  return lastMove && !own && !onTheClock ? lastMove : null;
}

function Marker({ chair, view }: { chair: number; view: TableView }): ReactNode {
  return MARKERS.filter(([, at]) => view[at] === chair).map(([marker]) => {
    const label = t(`felt.marker.${marker}`);
    return (
      <span
        key={marker}
        className="seat-marker"
        data-marker={marker}
        role="img"
        aria-label={label}
        title={label}
      >
        {t(`felt.marker.${marker}Initials`)}
      </span>
    );
  });
}

function Name({ whole, name: { head, tail } }: { whole: string; name: SeatName }): ReactNode {
  return (
    <>
      <bdi className="seat-name" title={whole} aria-hidden={tail !== ''}>
        <span className="truncate">{head}</span>
        {tail && <span>{tail}</span>}
      </bdi>
      {tail && <span className="visually-hidden">{whole}</span>}
    </>
  );
}

interface ClockProps {
  turn: NonNullable<TableView['turn']>;
  serverNow: () => number;
}

/** Runs down the turn, and then afresh for any time bank. */
function Clock({ turn: { startsAt, deadline, timeBankFrom = deadline }, serverNow }: ClockProps): ReactNode {
  const allLeftMs = useTimeLeft(serverNow, deadline, startsAt);
  // The dock gives a slow game's deadline as a time.
  if (allLeftMs > LONGEST_LIVE_TURN_MS) return null;
  const bankMs = deadline - timeBankFrom;
  const banked = bankMs > 0 && allLeftMs <= bankMs;
  const [leftMs, wholeMs] = banked ? [allLeftMs, bankMs] : [allLeftMs - bankMs, timeBankFrom - startsAt];
  const style = variables({ '--left': leftMs / Math.max(1, Math.min(wholeMs, LONGEST_LIVE_TURN_MS)) });
  return (
    <span className="seat-clock" data-banked={banked} data-urgent={allLeftMs <= URGENT_MS} style={style}>
      <span role="timer" aria-label={banked ? t('felt.seat.bankLeft') : t('felt.seat.secondsLeft')}>
        {t.number(Math.ceil(leftMs / 1000), { signDisplay: banked ? 'always' : 'auto' })}
      </span>
    </span>
  );
}

interface Props {
  seat: SeatView;
  name: SeatName;
  scene: Scene;
  own: boolean;
  winning: Winning | undefined;
  style: CSSProperties;
  serverNow: () => number;
}

export function Seat({ seat, name, scene, own, winning, style, serverNow }: Props): ReactNode {
  const { view, you, dealing, glow } = scene;
  const { chair } = seat;
  const faceDown = Array<null>(HOLE_CARDS[view.rules.game ?? 'holdem']).fill(null);
  const cards = seat.cards ?? (own ? you.cards : null) ?? (holdsCards(seat) ? faceDown : []);
  const tag = tagOf(seat, own, scene);
  const won = winningsOf(view, seat) > 0;
  // Whoever won another pot than the one on show is neither lit up nor faded.
  const compared = seat.cards && (!won || seat.cards.some((card) => winning?.flat().includes(card)));
  const allIn = seat.status === 'allIn' && seat.stack === 0 && handInPlay(view);

  return (
    <li
      className="seat"
      style={style}
      data-status={seat.status}
      data-own={own}
      data-acting={glow === chair}
      data-winner={won}
    >
      <div className="seat-plate">
        <Name whole={seat.name} name={name} />
        {own && <span className="visually-hidden">{t('felt.seat.you')}</span>}
        <span className="seat-stack" data-all-in={allIn}>
          {seat.bot && <Icon name="bot" />}
          {allIn ? t('felt.seatTag.allIn') : shortChips(seat.stack, EXACT_STACK_BELOW)}
        </span>
      </div>
      <Avatar memberId={seat.memberId} name={seat.name} />
      <div
        className="seat-cards"
        key={view.handNumber}
        data-dealing={dealing !== null}
        data-shown={!!seat.cards}
      >
        {cards.map((card, round) => (
          <span
            key={round}
            style={dealing ? variables({ '--order': round * dealing.length + dealing.indexOf(chair) }) : {}}
          >
            <Card card={card} winning={compared ? winning : undefined} />
          </span>
        ))}
      </div>
      {tag && (
        <span className="seat-tag" key={tag} data-tag={tag}>
          {t(`felt.seatTag.${tag}`)}
        </span>
      )}
      <Marker chair={chair} view={view} />
      {view.turn?.chair === chair && (
        <Clock key={view.turn.deadline} turn={view.turn} serverNow={serverNow} />
      )}
      {seat.runItTwice && (
        <span
          className="seat-twice"
          role="img"
          aria-label={t('felt.seat.runItTwice')}
          title={t('felt.seat.runItTwice')}
        />
      )}
      {seat.bet > 0 && (
        <span className="visually-hidden">{t('felt.seat.bet', { amount: shortChips(seat.bet) })}</span>
      )}
    </li>
  );
}

export function HeldSeat({
  held,
  name,
  style,
}: { held: HeldChair } & Pick<Props, 'name' | 'style'>): ReactNode {
  return (
    <li className="seat" style={style} data-status="held">
      <div className="seat-plate">
        <Name whole={held.name} name={name} />
        <span className="seat-stack">{t(`felt.seatHeld.${held.reason}`)}</span>
      </div>
      <Avatar memberId={held.memberId} name={held.name} />
    </li>
  );
}
