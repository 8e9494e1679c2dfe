import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { Message } from '../../shared/components/Message.js';
import { rich, t } from '../../shared/language/current.js';
import { useStore } from '../../shared/use-store.js';
import { Room } from '../Room.js';
import type { Standing } from '../dock/standing.js';
import type { Surroundings } from '../felt-context.js';
import { handInPlay, isHosting, seatOf, type Scene } from '../pacing/scene.js';
import type { TableSession } from '../session/table-session.js';
import type { Lull } from '../table/Centre.js';
import { clockOf, Countdown, Figures } from './Clocks.js';
import { useTournament, type TournamentState } from './tournament-context.js';
import { factsOf, newsOf, outcomeOf, type Fact } from './wording.js';

function Progress(): ReactNode {
  const state = useTournament();
  const { tournament, field, entry, own } = state;
  const rank: Fact[] = own
    ? [[t('field.fact.yourRank'), entry.rank === null ? '…' : t('common.ordinal', { place: entry.rank })]]
    : [];
  const facts = factsOf(tournament, field);
  return (
    <section className="progress" aria-label={t('field.progressLabel')}>
      <Figures facts={tournament.stage === 'running' ? [clockOf(state), ...rank, ...facts] : facts} />
    </section>
  );
}

/** Why a table that is between hands does not deal: for the middle of the table, and for the dock. */
function waitOf({ hall, field }: TournamentState, { view }: Scene): Pick<Surroundings, 'lull' | 'status'> {
  const wait = (lull: Lull, status: string): Pick<Surroundings, 'lull' | 'status'> => ({ lull, status });
  if (view.playing?.waiting && !handInPlay(view)) {
    if (hall.scene.view.pausedByHost)
      return wait([t('field.paused'), t('field.wait.underPaused')], t('field.wait.dealingPaused'));
    if (field.break?.endsAt)
      return wait(
        [rich('field.wait.breakCountdown', { countdown: <Countdown to={field.break.endsAt} /> }), ''],
        t('field.wait.onBreak'),
      );
    if (field.break) return wait([t('field.break'), ''], t('field.wait.breakSoon'));
    return {
      lull: field.handForHand ? [t('field.handForHand'), ''] : null,
      status: t('field.wait.otherTables'),
    };
  }
  return { lull: null, status: null };
}

function standingAt(state: TournamentState, session: TableSession, { view }: Scene): Standing | null {
  const { hall, tournament, entry, own, go, enter } = state;
  if (hall.scene.view.pausedByHost && isHosting(hall.scene.view, session.memberId) && !handInPlay(view)) {
    const resume = { label: t('field.host.resumeButton'), take: () => hall.session.ask('POST', 'resume') };
    return { note: t('field.host.pausedByYou'), offer: resume };
  }
  if (seatOf(view, session.memberId)) return null;
  if (own === session) return { note: t('page.loading') };

  const label =
    tournament.stage === 'running' ? t('field.watch.anotherButton') : t('field.watch.resultsButton');
  const overview = { label, take: () => go('overview') };
  const watching = view.status === 'closed' ? t('field.watch.tableClosed') : t('field.watch.watching');
  if (own)
    return {
      note: watching,
      offer: { label: t('field.watch.backButton'), take: () => go('home') },
      also: overview,
    };
  if (entry.status === 'reserved') return { note: t('field.watch.waitingForWallet') };
  const isOut = entry.status === 'out';
  const note = isOut ? outcomeOf(entry, tournament) : watching;
  if (!entry.mayEnter || hall.onlyLooking) return { note, offer: overview };
  return {
    note,
    offer: { label: isOut ? t('field.own.reEnterButton') : t('field.own.registerButton'), take: enter },
    also: overview,
  };
}

/** Passes on to the felt what happens on the tournament's own id. */
function useNewsAt(session: TableSession): void {
  const { hall, field } = useTournament();
  const { latest } = useStore(hall.session.talk.state);
  const last = useRef(field);
  const tell = useEffectEvent((text: string | null | undefined) => {
    if (text) session.notify(text);
  });

  useEffect(() => {
    tell(newsOf(last.current, field));
    last.current = field;
  }, [field]);
  useEffect(() => {
    // The marks keep a name's script from reordering the rest.
    tell(
      latest &&
        t('field.news.hostLine', { name: `\u2068${latest.name}\u2069`, text: `\u2068${latest.text}\u2069` }),
    );
    hall.session.talk.dropLatest();
  }, [latest, hall.session]);
  useEffect(() => {
    tell(hall.notice?.text);
    if (hall.notice) hall.session.notify(null);
  }, [hall.notice, hall.session]);
}

/** The felt of one of the tournament's tables. */
export function FieldTable({ session }: { session: TableSession }): ReactNode {
  const state = useTournament();
  const { hall, tournament, field, go } = state;
  const table = useStore(session.state);
  const { scene } = table;
  useNewsAt(session);

  if (table.link === 'notFound' || (scene && scene.view.playing?.tournamentId !== hall.session.tableId)) {
    return (
      <Message
        title={t('field.noSuchTable')}
        link={{ href: location.pathname, text: t('field.goToTournament') }}
      >
        {t('common.noSuchPage.text')}
      </Message>
    );
  }
  if (!scene) return <Message title={t('field.openingTable')} />;

  const { view } = scene;
  const isFinal = field.tables <= 1 && tournament.entries > view.rules.chairs && view.status !== 'closed';
  const name = isFinal ? t('field.finalTable') : t('field.table', { table: view.playing?.number ?? 1 });
  const around: Surroundings = {
    title: field.handForHand ? `${name} · ${t('field.handForHand')}` : name,
    progress: <Progress />,
    ...waitOf(state, scene),
    standing: standingAt(state, session, scene),
    openOverview: () => go('overview'),
    openHostControls: isHosting(hall.scene.view, session.memberId) ? () => hall.openPanel('host') : null,
  };
  return <Room session={session} state={table} scene={scene} around={around} />;
}
