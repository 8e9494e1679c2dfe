import type { ReactNode } from 'react';
import { feltPath, type OwnFigures, type OwnGame, type OwnGames } from '../../../src/protocol/index.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { Net } from '../shared/components/Net.js';
import { t } from '../shared/language/current.js';
import { atRight, Grid, Office, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';
import { usePages } from '../shared/use-pages.js';
import { tableName } from '../shared/words.js';

function share(part: number, whole: number): string {
  return whole === 0 ? '–' : t.number(part / whole, { style: 'percent' });
}

function Figures(): ReactNode {
  const { value: own, error } = useResource<OwnFigures>('/v1/me/figures');
  const figures =
    own &&
    ([
      ['games', t.number(own.games)],
      ['hands', t.number(own.hands)],
      ['handsPlayed', share(own.played, own.hands - own.bombPots)],
      ['handsRaised', share(own.raised, own.hands - own.bombPots)],
      ['showdownsWon', t('own.figures.wonOfAll', { won: own.showdownsWon, all: own.showdowns })],
      ['tournamentsWon', t('own.figures.wonOfAll', { won: own.tournamentsWon, all: own.tournaments })],
      ['cashNet', <Net amount={own.cashNet} />],
      ['tournamentNet', <Net amount={own.tournamentNet} />],
    ] as const);
  return (
    <Section title={t('own.figures.title')} about={t('own.figures.about')} error={error}>
      {figures && (
        <dl className="figures card panel">
          {figures.map(([name, figure]) => (
            <div key={name}>
              <dt className="eyebrow">{t(`own.figures.${name}`)}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
      )}
    </Section>
  );
}

function Game({ game }: { game: OwnGame }): ReactNode {
  const { tableId, name, entry, endedAt, hands, net, place, entries } = game;
  const rules = { ...game, mode: entry === null ? 'cash' : 'tournament', minBuyIn: entry ?? 0 } as const;
  return (
    <tr>
      <td>
        <a href={feltPath(tableId)}>
          <bdi>{name ?? tableName(rules)}</bdi>
        </a>
      </td>
      <td className="number">
        <Net amount={net} />
      </td>
      <td>{place !== null && t('own.games.placeOfEntries', { place, entries: entries ?? place })}</td>
      <td className="number">{t.number(hands)}</td>
      <td>
        <When at={endedAt} />
      </td>
    </tr>
  );
}

function Games(): ReactNode {
  const { pages, error, more } = usePages<OwnGames>('/v1/me/games');
  return (
    <Section title={t('own.games.title')} about={t('own.games.about')} error={error}>
      <Grid
        label={t('own.games.title')}
        columns={[
          t('office.column.game'),
          atRight(t('office.column.net')),
          t('own.games.finishingPlaceColumn'),
          atRight(t('office.column.hands')),
          t('own.games.endedAtColumn'),
        ]}
        empty={t('own.games.empty')}
      >
        {pages
          ?.flatMap(({ games }) => games)
          .map((game) => (
            <Game key={game.tableId} game={game} />
          ))}
      </Grid>
      {more}
    </Section>
  );
}

export default function OwnPokerPage(): ReactNode {
  return (
    <Office title={t('office.page.yourPoker')}>
      {() => (
        <>
          <Figures />
          <Games />
          <Section title={t('own.data.title')} about={t('own.data.about')}>
            <DownloadButton path="/v1/me/export">{t('own.data.downloadButton')}</DownloadButton>
          </Section>
        </>
      )}
    </Office>
  );
}
