import { useState, type ReactNode } from 'react';
import { feltPath, saySchedule, type CreatedTable, type LeagueDetails } from '../../../src/protocol/index.js';
import type { PageProps } from '../router.js';
import { api, failedWith, messageOf } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { Message, SignedOut } from '../shared/components/Message.js';
import { Toggle } from '../shared/components/Toggle.js';
import { rich, t } from '../shared/language/current.js';
import { Office, Section } from '../shared/office/Office.js';
import { useResource, useSubmission } from '../shared/requests.js';
import { gameNames, moment } from '../shared/words.js';
import { Dates } from './Dates.js';
import type { LeagueProps } from './league-props.js';
import { Organize } from './Organize.js';
import { Standings } from './Standings.js';
import './league.css';

const REFRESH_MS = 15_000;

function About({ league, path }: LeagueProps): ReactNode {
  const { schedule, organizers, openGames, ended } = league;
  const { busy, error, submit } = useSubmission();
  const open = async (): Promise<void> =>
    location.assign(feltPath((await api<CreatedTable>('POST', `${path}/games`)).tableId));
  return (
    <div className="about controls">
      <p className="soft">
        {t('league.about.variant', { variant: gameNames()[league.table.game ?? 'holdem'] })}{' '}
        {ended
          ? t('league.about.ended')
          : schedule && t('league.about.schedule', { schedule: saySchedule(t, schedule) })}
        {organizers.length > 0 && (
          <>
            {' '}
            {rich('league.about.organizers', {
              names: <bdi>{t.list(organizers.map(({ name }) => name))}</bdi>,
            })}
          </>
        )}
      </p>
      {openGames.map(({ tableId, startsAt }) => (
        <a key={tableId} className="button primary" href={feltPath(tableId)}>
          {startsAt ? t('league.goToGameAt', moment(Date.parse(startsAt))) : t('league.goToGame')}
        </a>
      ))}
      {!ended && openGames.length === 0 && (
        <button type="button" className="button" aria-disabled={busy} onClick={() => submit(open)}>
          {t('league.startGameButton')}
        </button>
      )}
      <Failure>{error}</Failure>
    </div>
  );
}

function Choices({ league: { you, ranksLosses }, send }: LeagueProps): ReactNode {
  const { error, submit } = useSubmission();
  const losses = t(ranksLosses ? 'league.you.lossesRanked' : 'league.you.lossesNotRanked');
  return (
    <Section title={t('league.you.title')} about={losses}>
      <div className="card panel">
        <Toggle checked={you.joined} onChange={(joined) => submit(() => send('PATCH', '/me', { joined }))}>
          {t('league.you.join')}
        </Toggle>
        <Toggle checked={you.hidden} onChange={(hidden) => submit(() => send('PATCH', '/me', { hidden }))}>
          {t('league.you.hide')}
        </Toggle>
        <Failure>{error}</Failure>
      </div>
    </Section>
  );
}

export default function LeaguePage({ params: [leagueId] }: PageProps): ReactNode {
  const path = `/v1/leagues/${leagueId ?? ''}`;
  const [version, setVersion] = useState(0);
  const { value: league, error } = useResource<LeagueDetails>(path, REFRESH_MS, version);

  if (failedWith(error, 401)) return <SignedOut />;
  if (failedWith(error, 404)) {
    return (
      <Message title={t('league.hidden.title')} link={{ href: '/lobby', text: t('common.goToLobby') }}>
        {t('league.hidden.text')}
      </Message>
    );
  }
  if (!league)
    return <Message title={t('league.opening')}>{error !== undefined && messageOf(error)}</Message>;

  const send: LeagueProps['send'] = async (method, below, body) => {
    await api(method, path + below, body);
    setVersion((count) => count + 1);
  };
  const props = { league, path, send };
  return (
    <div className="league">
      <Office title={league.name}>
        {() => (
          <>
            <About {...props} />
            <Standings key={league.seasons.length} {...props} />
            {league.dates.length > 0 && <Dates {...props} />}
            <Choices {...props} />
            {league.you.organizes && !league.ended && <Organize {...props} />}
          </>
        )}
      </Office>
    </div>
  );
}
