import type { Words } from '../../../language/index.js';
import {
  bombPotAhead,
  sayHand,
  sayName,
  type PrivateView,
  type SeatView,
  type TableView,
  type You,
} from '../../../protocol/index.js';
import { stakesText, termList } from '../../wording/index.js';
import { controlsOf, openButton, type Scene } from './controls.js';
import { chatCard } from './recent.js';

const NOTED_STATUSES = ['folded', 'allIn', 'mucked', 'sittingOut', 'waiting'] as const;

export function privateViewOf(scene: Scene): PrivateView {
  const { t, gameId, game, memberId, recent } = scene;
  const { view, you } = scene.frame;
  const turn = view.turn?.memberId === memberId ? view.turn : null;
  const isAtTable = you.preferences !== undefined;
  const title = [
    scene.title,
    view.playing && t('play.view.tableNumber', { number: view.playing.number }),
    isAtTable && view.handNumber > 0 && t('play.view.handNumber', { hand: view.handNumber }),
  ];
  return {
    tableId: gameId,
    title: title.filter(Boolean).join(' · '),
    notification: turn
      ? t('play.view.turnNotification', { gameLabel: game })
      : t('play.view.notification', { gameLabel: game }),
    cards: (you.cards ?? []).map(chatCard),
    hand: view.board.length > 0 ? handText(t, you) : null,
    board: isAtTable ? view.board.map(chatCard) : [],
    secondBoard: isAtTable ? view.boards?.[1]?.map(chatCard) : undefined,
    lines: isAtTable
      ? [
          ...potLine(t, view),
          ...bombPotLine(t, view),
          ...view.seats.map((seat) => seatLine(t, view, seat, memberId)),
        ]
      : [],
    recent,
    status: turn
      ? turnStatus(scene)
      : isAtTable && view.status !== 'closed' && !scene.finish
        ? seatStatus(scene)
        : absentStatus(scene),
    deadline: turn?.deadline ?? null,
    ...controlsOf(scene),
    locale: t.locale,
  };
}

/** What is left of a view once its owner has asked for no more, or their company no longer has it `allowed`. */
export function stoppedView(t: Words, view: PrivateView, memberId: string, allowed: boolean): PrivateView {
  const why = allowed ? t('play.status.stopped') : t('play.turnedOff');
  return {
    tableId: view.tableId,
    title: view.title,
    notification: why,
    cards: [],
    hand: null,
    board: [],
    lines: [],
    recent: [],
    status: t('play.status.seatUnchanged', { why }),
    deadline: null,
    buttons: allowed ? [openButton(t, memberId, view.tableId)] : [],
    amount: null,
    locale: t.locale,
  };
}

function handText(t: Words, { hand, hands }: You): string | null {
  if (!hands) return hand ? sayHand(t, hand) : null;
  return hands
    .map((each, index) => t('play.view.handOnBoard', { run: index + 1, hand: sayHand(t, each) }))
    .join(' · ');
}

function bombPotLine(t: Words, view: TableView): string[] {
  const bombPot = bombPotAhead(view);
  return bombPot ? [t('poker.bombPotNext', { ante: bombPot.ante })] : [];
}

function potLine(t: Words, { pot, rules, bombPot }: TableView): string[] {
  const parts = [
    pot > 0 && t(bombPot ? 'play.view.bombPot' : 'play.view.pot', { chips: pot }),
    rules.mode === 'tournament' && t('play.view.blinds', { stakes: stakesText(t, rules) }),
    rules.ante > 0 && t('play.view.ante', { chips: rules.ante }),
  ].filter(Boolean);
  return parts.length > 0 ? [parts.join(' · ')] : [];
}

function seatLine(t: Words, view: TableView, seat: SeatView, memberId: string): string {
  const status = NOTED_STATUSES.find((each) => each === seat.status);
  const notes = [
    t.number(seat.stack),
    seat.bet > 0 && t('play.seatNote.bet', { chips: seat.bet }),
    seat.chair === view.button && t('play.seatNote.dealer'),
    seat.runItTwice && t('play.seatNote.runsItTwice'),
    (view.turn !== null || seat.status === 'sittingOut') && status && t(`play.seatNote.${status}`),
  ].filter((note) => typeof note === 'string');
  return t(seat.memberId === memberId ? 'play.view.ownSeat' : 'play.view.seat', {
    name: sayName(t, seat.name),
    notes: termList(t, notes),
  });
}

function turnStatus({ t, frame: { view, you } }: Scene): string {
  if (view.street === 'showdown') return t('play.status.showOrMuck');
  return you.toCall ? t('play.status.toCall', { chips: you.toCall }) : t('play.status.yourTurn');
}

function seatStatus({ t, frame: { view, you }, memberId, offer }: Scene): string {
  const seat = view.seats.find((each) => each.memberId === memberId);
  if (you.pendingBuyIn !== undefined) return t('play.status.buyInPending', { chips: you.pendingBuyIn });
  if (seat?.leaving) return t('play.status.leaving');
  if (offer?.type === 'buyIn') return t('play.status.busted');
  if (you.satOutBy === 'stakes') return t('play.status.stakesChanged');
  if (you.preferences?.sittingOut)
    return seat?.status === 'active' ? t('play.status.sitOutNext') : t('play.status.sittingOut');
  if (you.away) return t('play.status.away');
  if (view.tournament?.stage === 'registering') return t('play.status.entered');
  if (view.turn) return seat?.status === 'folded' ? t('play.status.folded') : t('play.status.othersToAct');
  if (view.pausedByHost) return t('play.status.paused');
  if (view.startsAt !== undefined) return t('play.status.awaitingStart');
  if (view.playing?.waiting) return t('play.status.awaitingTables');
  return view.nextDealAt === null ? t('play.status.awaitingPlayer') : t('play.status.nextHand');
}

function absentStatus({ t, frame: { view }, awaitsTable, finish, offer }: Scene): string {
  if (awaitsTable) return t('play.status.awaitingOwnTable');
  if (finish)
    return finish.won > 0 ? t('play.status.finishedAndWon', finish) : t('play.status.finished', finish);
  if (view.playing) return t('play.status.ownTournamentOver');
  if (view.status === 'closed')
    return view.tournament ? t('play.status.tournamentOver') : t('play.status.tableClosed');
  return offer ? t('play.status.takeSeat') : t('play.status.noSeat');
}
