import { useLayoutEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import {
  DEAL_FLIGHT_MS,
  DEAL_FLIP_MS,
  DEAL_STAGGER_MS,
  dealMs,
  HOLE_CARDS,
} from '../../../../src/protocol/index.js';
import { shortChips } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';
import { winningCards } from '../pacing/boards.js';
import { percentText, type Shares } from '../pacing/odds.js';
import { winningsOf, type Scene } from '../pacing/scene.js';
import { Centre, type Lull } from './Centre.js';
import { HeldSeat, Seat } from './Seat.js';
import { placed, placedFacing, variables } from './css.js';
import { clockwiseFrom, layOut, type Layout, type Place } from './geometry.js';
import { seatNames } from './seat-names.js';
import './table.css';
import './seat.css';
import './four-cards.css';

const EXACT_BET_BELOW = 10_000;

interface ChipsProps {
  kind: 'bet' | 'gathered' | 'won';
  amount: number;
  bigBlind: number;
  style: CSSProperties;
}

function Chips({ kind, amount, bigBlind, style }: ChipsProps): ReactNode {
  const size = amount <= bigBlind ? 'small' : amount < 10 * bigBlind ? 'medium' : 'large';
  const text = `${kind === 'won' ? '+' : ''}${shortChips(amount, EXACT_BET_BELOW)}`;
  return (
    <span
      className="chips"
      data-kind={kind}
      data-size={size}
      data-long={text.length > 4}
      style={style}
      aria-hidden="true"
    >
      <span>{text}</span>
    </span>
  );
}

interface SeatChipsProps {
  chair: number;
  scene: Scene;
  place: Place;
  layout: Layout;
}

function SeatChips({ chair, scene: { view, gathering }, place, layout }: SeatChipsProps): ReactNode {
  const seat = view.seats.find((each) => each.chair === chair);
  const amounts = {
    gathered: gathering.find((each) => each.chair === chair)?.amount ?? 0,
    bet: seat?.bet ?? 0,
    won: seat ? winningsOf(view, seat) : 0,
  };
  return (['gathered', 'bet', 'won'] as const)
    .filter((kind) => amounts[kind] > 0)
    .map((kind) => (
      <Chips
        key={`${kind} ${amounts[kind]}`}
        kind={kind}
        amount={amounts[kind]}
        bigBlind={view.rules.bigBlind}
        style={placedFacing(place.bet, kind === 'bet' ? place.seat : layout.pot)}
      />
    ));
}

/** It takes the place of the seat's bet, since the betting is over. */
function Odds({ chair, shares, place }: { chair: number; shares: Shares; place: Place }): ReactNode {
  const percent = shares.find((share) => share.chair === chair)?.percent;
  if (percent === undefined) return null;
  return (
    <span
      className="odds"
      data-leading={shares.every((other) => other.percent <= percent)}
      style={{ ...placed(place.bet), ...variables({ '--share': `${percent}%` }) }}
      aria-hidden="true"
    >
      {percentText(percent)}
    </span>
  );
}

interface Props {
  /** Each player's chances with the cards on show. */
  shares?: Shares;
  scene: Scene;
  /** Whose seat is at the bottom, with `scene.you`'s cards. */
  memberId: string;
  serverNow: () => number;
  /** A wait that the table's own view does not explain. */
  lull?: Lull | null;
}

function Surface({ scene, shares = [], memberId, serverNow, lull, width, height }: Props & Size): ReactNode {
  const { view, dealing } = scene;
  const held = view.heldChairs.filter(({ chair }) => !view.seats.some((seat) => seat.chair === chair));
  const everyone = [...view.seats, ...held];
  const people = clockwiseFrom(everyone, everyone.find((each) => each.memberId === memberId)?.chair ?? 0);
  const layout = layOut(width, height, people.length);
  const names = seatNames(people);
  const seated = people.flatMap((person, index) => {
    const [place, name] = [layout.places[index], names[index]];
    return place && name ? [{ person, place, name }] : [];
  });
  const winning = winningCards(view);
  const holeCards = HOLE_CARDS[view.rules.game ?? 'holdem'];

  const style = variables({
    '--u': `${layout.unit}px`,
    '--deal-stagger': `${DEAL_STAGGER_MS}ms`,
    '--deal-flight': `${DEAL_FLIGHT_MS}ms`,
    '--deal-flip': `${DEAL_FLIP_MS}ms`,
    '--deal-landed': `${dealing ? dealMs(dealing.length, holeCards) - DEAL_FLIP_MS : 0}ms`,
  });

  return (
    <div className="surface" data-hole-cards={holeCards} style={style}>
      <div className="cloth" style={placed(layout.cloth)} />
      <Centre scene={scene} layout={layout} winning={winning} lull={lull} />
      {dealing && (
        <div className="deck" style={placed(layout.board)}>
          <span className="card back" />
        </div>
      )}
      <ul className="plain-list" aria-label={t('felt.table.seats')}>
        {seated.map(({ person, place, name }) => {
          const at = placedFacing(place.seat, layout.board);
          if ('reason' in person)
            return <HeldSeat key={person.memberId} held={person} name={name} style={at} />;
          const own = person.memberId === memberId;
          return (
            <Seat
              key={person.memberId}
              seat={person}
              style={at}
              {...{ scene, name, own, winning, serverNow }}
            />
          );
        })}
      </ul>
      {seated.map(({ person, place }) => (
        <SeatChips key={person.memberId} chair={person.chair} {...{ scene, place, layout }} />
      ))}
      {seated.map(({ person, place }) => (
        <Odds key={person.memberId} chair={person.chair} {...{ shares, place }} />
      ))}
    </div>
  );
}

interface Size {
  width: number;
  height: number;
}

/** Draws a scene in whatever space it is given. It has no controls and needs no connection. */
export function Table(props: Props): ReactNode {
  const ref = useRef<HTMLElement>(null);
  const [size, setSize] = useState<Size | null>(null);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);

  return (
    <section className="table" aria-label={t('felt.table.title')} ref={ref}>
      {size && <Surface {...props} {...size} />}
    </section>
  );
}
