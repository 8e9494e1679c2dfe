import type { Words } from '../../../language/index.js';
import { DEFAULT_BLINDS } from '../../../protocol/index.js';

export function helpText(t: Words): string {
  return [...openingHelp(t), ...playHelp(t), ...otherHelp(t)].join('\n');
}

function openingHelp(t: Words): string[] {
  return [
    t('command.help.open', { command: '/poker', ...DEFAULT_BLINDS }),
    t('command.help.stakes', { command: '/poker 25/50 @someone' }),
    t('command.help.seats', { command: '/poker 5/10 6max' }),
    t('command.help.options', {
      words: 'ante 2, straddle, buy-in 200-1000, 20s turns, time bank 60s, public',
    }),
    t('command.help.omaha', { command: '/poker omaha 5/10', short: '/poker plo' }),
    t('command.help.extras', {
      runItTwice: '/poker 5/10 run it twice',
      bombPots: '/poker 5/10 bomb pot every 10 hands',
    }),
    t('command.help.slow', { command: '/poker slow' }),
    t('command.help.form', { form: '/poker new', post: '/poker post' }),
    t('command.help.practice', { command: '/poker practice' }),
    t('command.help.tournament', { command: '/poker tournament' }),
    t('command.help.tournamentEntry', {
      paid: '/poker tournament 250 turbo',
      free: '/poker tournament free',
    }),
    t('command.help.tournamentOptions', {
      words:
        '5 minute levels, late entry, re-entry, bounty 25, 40 players, no breaks, stack 5000, prizes 50/30/20',
    }),
    t('command.help.wait', { first: '/poker tournament in 15 minutes', second: '/poker 5/10 in 1 hour' }),
    t('command.help.timeOfDay', {
      first: '/poker tournament tomorrow at 5pm',
      second: '/poker 5/10 friday 12:30 until 13:30',
    }),
    t('command.help.name', { command: '/poker 5/10 "Friday lunch" for 45 minutes' }),
    t('command.help.cardLanguage', { command: '/poker 5/10 in german' }),
    t('command.help.move', { start: '/poker move to 17:30', end: '/poker move until 14:00' }),
    t('command.help.start', { command: '/poker start' }),
  ];
}

function playHelp(t: Words): string[] {
  return [
    t('command.help.join', { command: '/poker join', withChips: '/poker join 500' }),
    t('command.help.hand', { command: '/poker hand' }),
    t('command.help.moves', {
      commands: '/poker fold, check, call, raise 40, pot, all in, show',
      last: 'muck',
    }),
    t('command.help.seat', { sitOut: '/poker sit out', back: '/poker back', rebuy: '/poker rebuy 500' }),
    t('command.help.runItTwice', { twice: '/poker run it twice', once: '/poker run it once' }),
  ];
}

function otherHelp(t: Words): string[] {
  return [
    t('command.help.invite', { command: '/poker invite @someone' }),
    t('command.help.tables', { command: '/poker tables' }),
    t('command.help.leagues', { command: '/poker league help', standings: '/poker standings' }),
    t('command.help.language', { command: '/poker language', choose: '/poker language de' }),
    t('command.help.balance', { command: '/poker balance' }),
    t('command.help.leave', { command: '/poker leave' }),
    t('command.help.close', { command: '/poker close' }),
  ];
}
