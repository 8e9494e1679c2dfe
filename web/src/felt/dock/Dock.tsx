import type { ReactNode } from 'react';
import { awaitsStart, bombPotAhead, sayHand } from '../../../../src/protocol/index.js';
import { Toggle } from '../../shared/components/Toggle.js';
import { rich, t } from '../../shared/language/current.js';
import { formatDue } from '../../shared/words.js';
import { useTimeLeft } from '../countdown.js';
import { useFelt } from '../felt-context.js';
import { handInPlay, holdsCards } from '../pacing/scene.js';
import { PreActions } from './PreActions.js';
import { Prompt } from './Prompt.js';
import { useHint } from './hints.js';
import { useArmed } from './input.js';
import { standingOf, type Offer } from './standing.js';
import './dock.css';

function NextDeal({ at }: { at: number }): ReactNode {
  const { session, scene } = useFelt();
  const seconds = Math.ceil(useTimeLeft(session.serverNow, at) / 1000);
  if (seconds === 0) return t('felt.status.shuffling');
  return bombPotAhead(scene.view)
    ? t('felt.status.bombPotIn', { seconds })
    : t('felt.status.nextHandIn', { seconds });
}

function TimeBank({ from, deadline }: { from: number; deadline: number }): ReactNode {
  const leftMs = useTimeLeft(useFelt().session.serverNow, deadline, from);
  const seconds = Math.round(leftMs / 1000);
  return ` · ${leftMs < deadline - from ? t('felt.status.usingBank') : t('felt.status.banked', { seconds })}`;
}

function Status(): ReactNode {
  const { session, scene, unanswered, around } = useFelt();
  const { view, prompt, dealing, glow } = scene;
  const actor = view.seats.find(({ chair }) => chair === glow);
  const due = view.rules.slow && view.turn && formatDue(view.turn.deadline);

  if (prompt) {
    const { timeBankFrom, deadline = 0 } = view.turn ?? {};
    return (
      <>
        {due ? (
          rich('felt.status.yourTurnUntil', { time: due, b: (inside) => <strong>{inside}</strong> })
        ) : (
          <strong>{t('felt.yourTurn')}</strong>
        )}
        {timeBankFrom !== undefined && <TimeBank from={timeBankFrom} deadline={deadline} />}
      </>
    );
  }
  if (unanswered) return <strong>{t('felt.status.sending')}</strong>;
  if (view.status === 'closed') return t('felt.status.closed');
  if (dealing) return t('felt.status.dealing');
  if (view.street === 'showdown') return t('felt.status.showdown');
  if (view.turn && actor && actor.memberId !== session.memberId) {
    const name = <bdi>{actor.name}</bdi>;
    return due
      ? rich('felt.status.waitingForUntil', { name, time: due })
      : rich('felt.status.waitingFor', { name });
  }
  if (handInPlay(view)) return null;
  if (around?.status) return around.status;
  if (awaitsStart(view))
    return t('felt.status.seatsTaken', { taken: view.seats.length, chairs: view.rules.chairs });
  if (view.status === 'paused') return t('felt.status.paused');
  return view.nextDealAt === null ? t('felt.status.needsPlayers') : <NextDeal at={view.nextDealAt} />;
}

function OfferButton({ label, take, primary }: Offer & { primary: boolean }): ReactNode {
  return (
    <button
      type="button"
      className={primary ? 'button primary' : 'button'}
      disabled={!useArmed()}
      onClick={take}
    >
      {label}
    </button>
  );
}

/** Also under Options. It is here so that nobody has to know of it beforehand. */
function RunItTwice(): ReactNode {
  const { session, preferences, link } = useFelt();
  return (
    <div className="dock-note">
      <Toggle
        checked={preferences.runItTwice ?? false}
        disabled={!useArmed() || link !== 'live'}
        onChange={(runItTwice) => session.changeSeat({ runItTwice })}
      >
        {t('felt.dock.runItTwice')}
      </Toggle>
    </div>
  );
}

function OutOfTurn({ hint }: { hint: string | undefined }): ReactNode {
  const felt = useFelt();
  const { session, scene, seat } = felt;
  const { view, you } = scene;
  const { note = hint, offer, also } = standingOf(felt);
  const betting = handInPlay(view) && view.street !== 'showdown' && !scene.dealing;
  const othersCanAct = view.seats.some((each) => each !== seat && each.status === 'active');
  const mayChooseAhead =
    betting && seat?.status === 'active' && !seat.leaving && othersCanAct && scene.glow !== seat.chair;
  const mayReveal = you.legal.some(({ type }) => type === 'reveal');

  return (
    <div className="out-of-turn">
      <p className="dock-note" role="status">
        {note}
      </p>
      {seat && view.rules.allowRunItTwice && !note && scene.runOut === null && <RunItTwice />}
      {mayChooseAhead && !offer ? (
        <PreActions stack={seat.stack} />
      ) : (
        <div className="offers">
          {offer && <OfferButton key={offer.label} {...offer} primary />}
          {also && <OfferButton key={also.label} {...also} primary={false} />}
          {mayReveal && (
            <OfferButton label={t('felt.offer.reveal')} take={() => session.reveal(scene)} primary={false} />
          )}
        </div>
      )}
    </div>
  );
}

/** The player's controls. Its size never changes, so the table above it never moves. */
export function Dock(): ReactNode {
  const { scene, seat } = useFelt();
  const hint = useHint(scene);
  return (
    <section className="dock panel" aria-label={t('felt.dock.title')} data-prompting={scene.prompt !== null}>
      <div className="dock-status">
        <p className="truncate">
          <Status />
        </p>
        {seat && holdsCards(seat) && scene.you.hand && !scene.view.boards && (
          <p className="own-hand truncate">
            <span className="visually-hidden">{t('felt.dock.yourHand')} </span>
            {sayHand(t, scene.you.hand)}
          </p>
        )}
      </div>
      {scene.prompt ? <Prompt key={scene.prompt} /> : <OutOfTurn hint={hint} />}
    </section>
  );
}
