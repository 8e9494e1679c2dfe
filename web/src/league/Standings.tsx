import { useState, type ReactNode } from 'react';
import {
  BOARDS,
  sayScore,
  type Board,
  type LeagueRace,
  type LeagueStandings,
} from '../../../src/protocol/index.js';
import { messageOf } from '../shared/api.js';
import { Legend, LineChart } from '../shared/chart/LineChart.js';
import { Failure } from '../shared/components/Dialog.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { rich, t } from '../shared/language/current.js';
import { atRight, Grid, Section } from '../shared/office/Office.js';
import { useResource } from '../shared/requests.js';
import { usePages } from '../shared/use-pages.js';
import type { LeagueProps } from './league-props.js';

function ownStanding(board: Board, { points, rank }: NonNullable<LeagueStandings['own']>): string {
  const values = { count: points, score: sayScore(t, board, points) };
  return rank === null
    ? t(`league.board.${board}.ownPrivate`, values)
    : t(`league.board.${board}.ownRanked`, { ...values, rank });
}

function Table({ path, query, board }: { path: string; query: string; board: Board }): ReactNode {
  const { pages, error, more } = usePages<LeagueStandings>(`${path}/standings${query}`);
  const { value: race } = useResource<LeagueRace>(`${path}/race${query}`);
  const [picked, setPicked] = useState<number | null>(null);
  const own = pages?.[0]?.own;
  const rows = pages?.flatMap((page) => page.rows);
  const games = race?.games.length ?? 0;

  return (
    <>
      <Failure>{error ? messageOf(error) : null}</Failure>
      {own && !rows?.some(({ memberId }) => memberId === own.memberId) && (
        <p className="card panel" role="status">
          {ownStanding(board, own)}
        </p>
      )}
      <div className="race">
        <Grid
          label={t('league.standings.title')}
          columns={[
            atRight(t('league.standings.rankColumn')),
            t('league.standings.playerColumn'),
            atRight(t(`league.board.${board}.scoreColumn`)),
            atRight(t('league.standings.gamesPlayedColumn')),
          ]}
          empty={games > 0 ? t('league.standings.nobody') : t('league.standings.noGames')}
        >
          {rows?.map(({ rank, memberId, name, points, games: played }) => {
            const index = race?.lines.findIndex((line) => line.memberId === memberId) ?? -1;
            return (
              <tr key={memberId} data-own={memberId === own?.memberId}>
                <td className="number">{t.number(rank)}</td>
                <td>
                  {index < 0 ? (
                    <bdi className="truncate">{name}</bdi>
                  ) : (
                    <Legend index={index} name={name} picked={picked} onPick={setPicked} />
                  )}
                </td>
                <td className="number">
                  <b>{sayScore(t, board, points)}</b>
                </td>
                <td className="number">{t.number(played)}</td>
              </tr>
            );
          })}
        </Grid>
        {race && race.lines.length > 0 && (
          <div className="card panel">
            <h3 className="eyebrow">{t('league.race.title')}</h3>
            <LineChart
              label={t(`league.board.${board}.chartLabel`, { game: games })}
              steps={Array.from({ length: games + 1 }, (_, game) => game)}
              end={t('league.race.lastGame', { game: games })}
              lines={race.lines.map(({ points }) => [0, ...points])}
              picked={picked}
            />
          </div>
        )}
      </div>
      {more}
    </>
  );
}

export function Standings({ league: { seasons, table, you, openGames }, path }: LeagueProps): ReactNode {
  const [number, setNumber] = useState(seasons.length);
  const [board, setBoard] = useState<Board>(table.mode === 'cash' ? 'cash' : 'tournaments');
  const query = `?season=${number}&board=${board}`;
  const champions = seasons[number - 1]?.champions.filter((champion) => champion.board === board) ?? [];

  return (
    <Section
      title={t('league.standings.title')}
      about={t(`league.board.${board}.about`)}
      actions={
        <DownloadButton path={`${path}/standings.csv${query}`}>
          {t('league.standings.downloadButton')}
        </DownloadButton>
      }
    >
      <div className="controls">
        <label className="field">
          {t('league.standings.seasonLabel')}
          <select
            className="input"
            value={number}
            onChange={(event) => setNumber(Number(event.target.value))}
          >
            {seasons.toReversed().map((season) => (
              <option key={season.number} value={season.number}>
                {t(season.endedAt ? 'league.standings.seasonOver' : 'league.standings.season', {
                  season: season.number,
                })}
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          {t('league.standings.kindOfGamesLabel')}
          <select className="input" value={board} onChange={(event) => setBoard(event.target.value as Board)}>
            {BOARDS.map((each) => (
              <option key={each} value={each}>
                {t(`league.board.${each}.title`)}
              </option>
            ))}
          </select>
        </label>
      </div>
      {champions.map(({ memberId, name }) => (
        <p key={memberId} className="champion">
          {rich(champions.length > 1 ? 'league.standings.jointChampion' : 'league.standings.champion', {
            name: <bdi>{name}</bdi>,
            season: number,
          })}
        </p>
      ))}
      {/* They are read again when a choice changes them, or a game has ended. */}
      <Table key={JSON.stringify([query, you, openGames])} path={path} query={query} board={board} />
    </Section>
  );
}
