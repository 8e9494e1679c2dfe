import type { OwnEntry, SeatedFrame } from '../../../../src/protocol/index.js';
import { api } from '../../shared/api.js';
import { t } from '../../shared/language/current.js';
import { Store } from '../../shared/store.js';
import { handInPlay, seatOf, type Scene } from '../pacing/scene.js';
import { TableSession } from '../session/table-session.js';
import { addressOf, placeInAddress, tableIdOf, type Place } from './place.js';
import { gapMs, Refresher, spreadMs } from './refresher.js';

const WALLET_POLL_MS = 3000;

export interface Whereabouts {
  place: Place;
  /** Null until it is known. */
  entry: OwnEntry | null;
  /** The player's table. It stays connected while they look at something else. */
  own: TableSession | null;
  /** The table that `place` names. */
  watched: TableSession | null;
}

function sceneOf(session: TableSession | null): Scene | null {
  return session?.state.get().scene ?? null;
}

/** Takes one person through a tournament of many tables: from seat to seat, and to whatever they ask to see. */
export class Escort {
  readonly state = new Store<Whereabouts>({ place: placeInAddress(), entry: null, own: null, watched: null });
  private readonly tables = new Map<string, TableSession>();
  private readonly entry: Refresher<OwnEntry>;
  private seated: SeatedFrame | null = null;
  /** The table that the player has been sent to, until the felt is there. */
  private nextId: string | undefined;
  /** A table that closes under a watcher is left. One that had closed before is opened for its hands. */
  private seenOpen: TableSession | null = null;
  private readonly marks = new Map<string, unknown>();

  /** `hall` watches the tournament's own id. */
  constructor(private readonly hall: TableSession) {
    this.entry = new Refresher(
      () => api<OwnEntry>('GET', `/v1/tournaments/${hall.tableId}/me`),
      (entry) => this.learn(entry),
    );
  }

  /** Returns what stops it. */
  start(): () => void {
    const unsubscribe = this.hall.state.subscribe(this.review);
    addEventListener('popstate', this.followAddress);
    this.refreshEntry();
    this.review();
    return () => {
      unsubscribe();
      removeEventListener('popstate', this.followAddress);
      this.entry.cancel();
      this.keepOnly([]);
    };
  }

  go(place: Place): void {
    // Someone who waits at `home` is taken to their table when they get one.
    const { own } = this.state.get();
    const isHome = place === 'overview' ? !own : own !== null && tableIdOf(place) === own.tableId;
    const address = addressOf(isHome ? 'home' : place);
    if (address !== location.pathname + location.search) history.pushState(null, '', address);
    this.followAddress();
    scrollTo(0, 0);
  }

  refreshEntry(): void {
    this.entry.refresh(0);
  }

  private readonly followAddress = (): void => {
    this.state.update({ place: placeInAddress() });
    this.review();
  };

  private redirect(place: Place): void {
    history.replaceState(history.state, '', addressOf(place));
    this.state.update({ place });
  }

  private learn(entry: OwnEntry): void {
    const before = this.state.get().entry;
    this.state.update({ entry });
    if (entry.status === 'reserved') this.entry.refresh(WALLET_POLL_MS);
    if (before?.status === 'reserved' && (entry.status === 'none' || entry.status === 'out')) {
      this.hall.notify(t('field.news.entryFailed'));
    }
    this.review();
  }

  /** A notice that it gives brings it back here, so each step settles the state before it gives one. */
  private readonly review = (): void => {
    this.heedSeated();
    this.carry();
    this.leaveIfOut();
    this.watch();
    this.keepEntryFresh();
    const { own, watched } = this.state.get();
    this.keepOnly([own?.tableId, watched?.tableId, this.nextId]);
  };

  private heedSeated(): void {
    const { seated } = this.hall.state.get();
    if (!seated || seated === this.seated) return;
    this.seated = seated;
    const { entry, own } = this.state.get();
    this.nextId = seated.tableId === own?.tableId ? undefined : seated.tableId;
    // What is known or on its way may be of an earlier entry.
    if (entry?.status === 'out') this.state.update({ entry: { ...entry, status: 'in', rank: null } });
    this.entry.cancel();
    this.entry.refresh(entry ? spreadMs(this.entries) : 0);
  }

  /** The old table's last hand is shown to its end, unless the new table is waiting for the player. */
  private carry(): void {
    const { place, own } = this.state.get();
    if (this.nextId === undefined || place === 'clock') return;
    const next = this.connectTo(this.nextId);
    const scene = sceneOf(next);
    if (!scene || (this.isShownAt(own) && !scene.prompt)) return;

    this.nextId = undefined;
    this.state.update({ own: next });
    if (own && tableIdOf(place) === own.tableId) this.redirect('home');
    const isLast = sceneOf(this.hall)?.view.tournament?.field?.tables === 1;
    const table = scene.view.playing?.number ?? 1;
    if (own && isLast) next.notify(t('field.news.movedToFinal'));
    else next.notify(t(own ? 'field.news.moved' : 'field.news.seated', { table }));
  }

  /** Someone who is out stays to watch their table, if it plays on. */
  private leaveIfOut(): void {
    const { place, entry, own } = this.state.get();
    if (!entry || entry.status === 'in') return;
    this.nextId = undefined;
    if (!own || this.isShownAt(own)) return;
    this.state.update({ own: null });
    const playsOn = sceneOf(own)?.view.status !== 'closed';
    if (place === 'home' && playsOn) this.redirect({ tableId: own.tableId });
    else if (place === 'overview') this.redirect('home');
  }

  private watch(): void {
    const { place, own, watched: before } = this.state.get();
    const tableId = tableIdOf(place);
    const watched = tableId === undefined || tableId === this.hall.tableId ? null : this.connectTo(tableId);
    if (watched !== before) this.state.update({ watched });
    const view = sceneOf(watched)?.view;
    if (view?.status !== 'closed') this.seenOpen = view ? watched : null;
    if (view?.status !== 'closed' || this.seenOpen !== watched || watched === own) return;

    this.seenOpen = null;
    this.state.update({ watched: null });
    this.redirect(own ? 'overview' : 'home');
    // At the end, a table's last frame can come before the tournament's.
    const { closing, tournament } = sceneOf(this.hall)?.view ?? {};
    if (!closing && tournament?.stage === 'running')
      this.hall.notify(t('field.news.tableClosed', { table: view.playing?.number ?? 1 }));
  }

  /** At a table it follows what the felt has shown, so that it gives away no hand's end. */
  private keepEntryFresh(): void {
    const { own } = this.state.get();
    const { seq, view } = sceneOf(this.hall) ?? {};
    const { stage, field } = view?.tournament ?? {};
    const isNewPhase = this.changed('phase', `${stage} ${field?.registrationOpen}`);
    const isNewCommit = this.changed('seq', seq);
    const table = sceneOf(own)?.view;
    if (table) {
      const handsOver = table.handNumber - Number(handInPlay(table));
      const isNewHand = this.changed('hand', `${own?.tableId} ${handsOver}`);
      const isSeated = this.isShownAt(own);
      if (this.changed('seated', isSeated) && !isSeated) this.refreshEntry();
      else if (isNewHand) this.entry.refresh(spreadMs(this.entries));
    } else if (isNewPhase) {
      this.entry.refresh(spreadMs(this.entries));
    } else if (isNewCommit && field?.registrationOpen) {
      this.entry.refresh(gapMs(this.entries));
    }
  }

  private get entries(): number {
    return sceneOf(this.hall)?.view.tournament?.entries ?? 0;
  }

  private changed(mark: string, value: unknown): boolean {
    const before = this.marks.get(mark);
    this.marks.set(mark, value);
    return before !== value;
  }

  private isShownAt(session: TableSession | null): boolean {
    const scene = sceneOf(session);
    return scene !== null && seatOf(scene.view, this.hall.memberId) !== undefined;
  }

  private connectTo(tableId: string): TableSession {
    const known = this.tables.get(tableId);
    if (known) return known;
    const session = new TableSession(tableId, this.hall.memberId, this.hall.connection);
    this.tables.set(tableId, session);
    // The pacer may be in the middle of a step.
    session.state.subscribe(() => queueMicrotask(this.review));
    session.feed.open();
    return session;
  }

  private keepOnly(tableIds: (string | undefined)[]): void {
    for (const [tableId, session] of this.tables) {
      if (tableIds.includes(tableId)) continue;
      session.feed.close();
      this.tables.delete(tableId);
    }
  }
}
