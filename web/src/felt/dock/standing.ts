import {
  awaitsStart,
  bombPotAhead,
  sayHandMidSentence,
  type TournamentView,
} from '../../../../src/protocol/index.js';
import { stakesInWords } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';
import { formatDue, formatTime, moment } from '../../shared/words.js';
import type { Felt } from '../felt-context.js';
import { takeSeat } from '../joining.js';
import { handInPlay, hasFreeChair, isInHand, placeOf } from '../pacing/scene.js';

export interface Offer {
  label: string;
  take: () => void;
}

/** Where the player stands when it is not their turn, and what they may want to do about it. */
export interface Standing {
  note?: string;
  offer?: Offer;
  /** A lesser offer, beside the first. */
  also?: Offer;
}

/** What the player has come away with, if they have played. */
function outcome({ session, scene: { view }, cashedOut }: Felt): string | undefined {
  const placing = placeOf(view, session.memberId);
  if (placing) {
    const { place, prize } = placing;
    return prize > 0 ? t('felt.note.finishedWon', { place, prize }) : t('felt.note.finished', { place });
  }
  if (!cashedOut || view.tournament) return undefined;
  return view.rules.mode === 'practice'
    ? t('felt.note.leftWith', { amount: cashedOut })
    : t('felt.note.cashedOut', { amount: cashedOut });
}

function closed(felt: Felt): Standing {
  const { view } = felt.scene;
  const over = view.rules.mode === 'cash' ? t('felt.note.allCashedOut') : t('felt.note.gameOver');
  const cancelled = view.tournament?.stage === 'cancelled';
  return {
    note: cancelled ? t('felt.note.cancelled') : (outcome(felt) ?? over),
    offer: { label: t('common.goToLobby'), take: () => location.assign('/lobby') },
    also:
      view.handNumber > 0
        ? { label: t('felt.offer.pastHands'), take: () => felt.openPanel('history') }
        : undefined,
  };
}

export function registration({ entry, startingStack }: TournamentView): string {
  return entry > 0
    ? t('felt.note.entry', { entry, stack: startingStack })
    : t('felt.note.freeEntry', { stack: startingStack });
}

function atFullTable({ session, scene: { view } }: Felt): Standing {
  const index = view.waitingList?.findIndex(({ memberId }) => memberId === session.memberId) ?? -1;
  if (index < 0) {
    const take = (): void => session.ask('POST', 'waiting-list');
    return { note: t('felt.note.full'), offer: { label: t('felt.offer.joinList'), take } };
  }
  return {
    note: index === 0 ? t('felt.note.nextInLine') : t('felt.note.inLine', { place: index + 1 }),
    also: { label: t('felt.offer.leaveList'), take: () => session.ask('DELETE', 'waiting-list/me') },
  };
}

export const ONLY_LOOKING: Standing = {
  get note() {
    return t('felt.note.onlyLooking');
  },
};

function watching(felt: Felt): Standing {
  if (felt.onlyLooking) return ONLY_LOOKING;
  const { view, you } = felt.scene;
  const held = view.heldChairs.find(({ memberId }) => memberId === felt.session.memberId);
  const sit = (label: string): Offer => ({ label, take: () => takeSeat(felt) });
  const sitDown = sit(view.tournament ? t('felt.register') : t('felt.offer.sitDown'));
  if (held?.reason === 'wallet' || you.pendingBuyIn !== undefined) {
    return view.rules.mode === 'practice'
      ? { note: t('felt.note.seatedSoon') }
      : { note: t('felt.note.wallet') };
  }
  const time = view.rules.slow && held?.until ? formatDue(held.until) : null;
  if (held?.reason === 'waitingList') {
    const note = time ? t('felt.note.chairFreeUntil', { time }) : t('felt.note.chairFree');
    return { note, offer: sitDown };
  }
  if (held) {
    return {
      note: time ? t('felt.note.noChipsUntil', { time }) : t('felt.note.noChips'),
      offer: sit(t('felt.offer.rebuy')),
    };
  }

  const note = outcome(felt) ?? t('felt.note.watching');
  if (view.closing || (view.tournament && !awaitsStart(view))) return { note };
  if (!hasFreeChair(view)) return atFullTable(felt);
  return { note: view.tournament ? registration(view.tournament) : note, offer: sitDown };
}

/** The answer to a roll call. It lapses, so it can always be given again. */
function rollCall({ session, scene: { view } }: Felt, note: string, label: string): Standing {
  const untilMs = view.tournament?.readyUntil?.[session.memberId] ?? 0;
  return {
    note:
      untilMs > session.serverNow()
        ? `${note} ${t('felt.note.hereUntil', { time: formatTime(untilMs) })}`
        : note,
    offer: { label, take: () => session.changeSeat({ sittingOut: false }) },
  };
}

function beforeStart(felt: Felt): Standing {
  const { session, scene, openPanel } = felt;
  const { view } = scene;
  const invite = { label: t('felt.invite.title'), take: () => openPanel('invite') };
  const mayStart = view.hostId === session.memberId && view.seats.length >= 2;
  const when = view.startsAt === undefined ? null : moment(view.startsAt);
  if (view.tournament && when && view.hostId !== session.memberId) {
    const note = t('felt.note.inOrSooner', when);
    return { ...rollCall(felt, note, t('felt.offer.ready')), also: invite };
  }
  if (!mayStart) {
    const note = when ? t('felt.note.inStarts', when) : t('felt.note.inHostStarts');
    return { note, offer: invite };
  }
  return {
    note: when ? t('felt.note.starts', when) : t('felt.note.startWhenReady'),
    offer: { label: t('felt.startNow'), take: () => session.ask('POST', 'start') },
    also: invite,
  };
}

function seated(felt: Felt, seat: NonNullable<Felt['seat']>): Standing {
  const { session, scene, preferences, openPanel } = felt;
  const { view, you } = scene;
  const { smallBlind, bigBlind, ante } = view.rules;
  const back = {
    label: t('felt.offer.back'),
    take: () => session.changeSeat({ sittingOut: false, stakes: { smallBlind, bigBlind, ante } }),
  };

  if (seat.leaving) {
    return {
      note: view.rules.mode === 'cash' ? t('felt.note.cashingOut') : t('felt.note.leaving'),
    };
  }
  if (awaitsStart(view)) return beforeStart(felt);
  if (you.satOutBy === 'stakes') {
    return {
      note: t('felt.note.newStakes', { stakes: stakesInWords(view.rules) }),
      offer: { ...back, label: t('felt.offer.agree') },
    };
  }
  if (you.satOutBy === 'host') return { note: t('felt.note.satOutByHost'), offer: back };
  if (you.away) return { note: t('felt.note.shortClock'), offer: back };
  if (view.status === 'paused') return { note: t('felt.note.idle'), offer: back };

  if (seat.sittingOut && view.rules.mode === 'tournament')
    return { note: t('felt.note.blindedOff'), offer: back };
  if (seat.sittingOut) {
    return isInHand(view, seat)
      ? { note: t('felt.note.willSitOut') }
      : { note: t('felt.note.sittingOut'), offer: back };
  }
  if (you.pendingBuyIn !== undefined) {
    return { note: t('felt.note.topUp', { amount: you.pendingBuyIn }) };
  }
  if (view.seats.length < 2 && view.rules.mode !== 'tournament') {
    return {
      note: t('felt.note.alone'),
      offer: { label: t('felt.invite.title'), take: () => openPanel('invite') },
    };
  }
  if (seat.status === 'waiting' && handInPlay(view)) {
    return {
      note: preferences.waitForBigBlind ? t('felt.note.awaitsBigBlind') : t('felt.note.dealtInSoon'),
    };
  }
  return { note: handNews(scene) };
}

/** What is unusual about this hand or the next. */
function handNews({ view, you }: Felt['scene']): string | undefined {
  const hands = (you.hands ?? []).map((hand, index) =>
    t('felt.note.handOnBoard', { run: index + 1, hand: sayHandMidSentence(t, hand) }),
  );
  if (view.boards) return [t('felt.sentence', { line: t('poker.runTwice') }), ...hands].join('\n');
  const bombPot = bombPotAhead(view);
  return bombPot && t('felt.sentence', { line: t('poker.bombPotNext', { ante: bombPot.ante }) });
}

export function standingOf(felt: Felt): Standing {
  const { session, scene, seat, around } = felt;
  const { view } = scene;
  if (around?.standing) return around.standing;
  if (view.status === 'closed') return closed(felt);
  if (!view.pausedByHost || view.status !== 'paused') return seat ? seated(felt, seat) : watching(felt);

  if (view.hostId === session.memberId) {
    const resume = { label: t('felt.resume'), take: () => session.ask('POST', 'resume') };
    return { note: t('felt.note.pausedByYou'), offer: resume };
  }
  if (!seat) return watching(felt);
  const note = t('felt.note.pausedByHost');
  if (!view.tournament) return { note };
  return rollCall(felt, `${note} ${t('felt.note.rollCall')}`, t('felt.offer.here'));
}
