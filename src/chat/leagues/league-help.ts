import type { Words } from '../../language/index.js';

export function leagueHelpText(t: Words): string {
  return [
    t('club.help.found', { command: '/poker league new "Thursday poker" every thursday at 17:00' }),
    t('club.help.options', {
      words: '250 turbo, omaha',
      cashWords: '5/10 for 45 minutes',
      withLosses: 'with losses',
    }),
    t('club.help.standings', { standings: '/poker standings', league: '/poker league' }),
    t('club.help.game', { command: '/poker league game' }),
    t('club.help.join', { join: '/poker league join', leave: '/poker league leave' }),
    t('club.help.hide', { hide: '/poker league hide', show: '/poker league show' }),
    t('club.help.forOrganizers'),
    t('club.help.nextGame', { skip: '/poker league skip', move: '/poker league move to friday 12:30' }),
    t('club.help.schedule', {
      schedule: '/poker league schedule friday at 12:30',
      off: '/poker league schedule off',
    }),
    t('club.help.language', { command: '/poker league in german' }),
    t('club.help.organizer', { command: '/poker league organizer @someone' }),
    t('club.help.end', { endSeason: '/poker league end season', end: '/poker league end' }),
  ].join('\n');
}
