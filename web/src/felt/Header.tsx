import type { ReactNode } from 'react';
import { bombPotAhead, type TableView } from '../../../src/protocol/index.js';
import { formatStakes, shortChips, stakesInWords } from '../shared/amounts.js';
import { Icon, type IconName } from '../shared/components/Icon.js';
import { t } from '../shared/language/current.js';
import { gameName, moment } from '../shared/words.js';
import { useFelt, type PanelName } from './felt-context.js';
import { isHosting } from './pacing/scene.js';
import { leaveTable } from './panels/departures.js';

export function Tool({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: () => void;
}): ReactNode {
  return (
    <button type="button" className="button quiet tool" data-tool={icon} title={label} onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

export function LobbyLink(): ReactNode {
  return (
    <a className="button quiet tool" href="/lobby" title={t('felt.header.lobby')}>
      <Icon name="back" />
      <span>{t('felt.header.lobby')}</span>
    </a>
  );
}

/** A name that someone typed may be cut short. One of our own wraps. */
export function GameTitle({ view }: { view: TableView }): ReactNode {
  return <h1 className={view.name === undefined ? undefined : 'truncate'}>{gameName(view)}</h1>;
}

export function Header(): ReactNode {
  const felt = useFelt();
  const { session, scene, seat, around, openPanel } = felt;
  const { view } = scene;
  const opens = (name: PanelName) => () => openPanel(name);
  const holdsChair = view.heldChairs.some(({ memberId }) => memberId === session.memberId);
  const details = [
    view.closing && view.status !== 'closed' && t('felt.header.lastHand'),
    view.pausedByHost && view.status === 'open' && t('felt.header.pausing'),
    view.name !== undefined && view.rules.game === 'omaha' && t('felt.header.omaha'),
    view.nextStakes && t('felt.header.nextStakes', { stakes: stakesInWords(view.nextStakes) }),
    view.stakesAfterOrbit && t('felt.header.nextOrbit', { stakes: stakesInWords(view.stakesAfterOrbit) }),
    (view.rules.mode === 'tournament' || view.name !== undefined) &&
      t('felt.header.blinds', { blinds: formatStakes(view.rules) }),
    view.rules.ante > 0 && t('felt.header.ante', { ante: shortChips(view.rules.ante) }),
    view.handNumber > 0 && t('felt.hand', { hand: view.handNumber }),
    view.nextBombPot &&
      view.status !== 'closed' &&
      (bombPotAhead(view)
        ? t('felt.header.bombPotNext')
        : t('felt.header.bombPotIn', { count: view.nextBombPot.handNumber - view.handNumber })),
    view.endsAt !== undefined && view.status !== 'closed' && t('felt.header.ends', moment(view.endsAt)),
    view.waitingList && t('felt.header.waitingList', { count: view.waitingList.length }),
  ].filter(Boolean);

  return (
    <header className="room-header">
      {around ? (
        <Tool icon="back" label={t('felt.header.tournament')} onClick={around.openOverview} />
      ) : (
        <LobbyLink />
      )}
      <div className="room-title">
        {around ? <h1>{around.title}</h1> : <GameTitle view={view} />}
        <p className="soft">{details.join(' · ')}</p>
      </div>
      <Tool icon="cards" label={t('felt.rankings.title')} onClick={opens('rankings')} />
      <Tool icon="log" label={t('felt.log.title')} onClick={opens('log')} />
      <Tool icon="history" label={t('felt.header.history')} onClick={opens('history')} />
      {isHosting(view, session.memberId) && (
        <Tool icon="host" label={t('felt.header.host')} onClick={opens('host')} />
      )}
      {around?.openHostControls && (
        <Tool icon="host" label={t('felt.header.host')} onClick={around.openHostControls} />
      )}
      {view.status !== 'closed' && !felt.onlyLooking && (
        <Tool icon="invite" label={t('felt.invite.button')} onClick={opens('invite')} />
      )}
      <Tool icon="options" label={t('felt.options.title')} onClick={opens('options')} />
      {(seat ? !seat.leaving : holdsChair) && (
        <Tool icon="leave" label={t('felt.header.leave')} onClick={() => leaveTable(felt)} />
      )}
    </header>
  );
}
