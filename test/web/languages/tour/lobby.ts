import { NAMES, type Company } from './company.js';
import type { Tourist } from './tourist.js';

export async function lobby(tourist: Tourist, { host }: Company) {
  const { t } = tourist;
  await tourist.visit('/lobby', host);
  await tourist.stop('lobby', tourist.page.locator('.ledger td'));
  await tourist.look('new-table', t('lobby.startTable'), async () => {
    await tourist.dialog.locator('summary').click();
    await tourist.choose(t('lobby.form.pace.slow'));
    await tourist.stop('new-slow');
    await tourist.choose(t('lobby.form.mode.practice'));
    await tourist.stop('new-practice');
    for (const choice of ['mode.tournament', 'size.many', 'speed.own'] as const)
      await tourist.choose(t(`lobby.form.${choice}`));
    await tourist.stop('new-tournament');
    await tourist.dialog.getByLabel(t('lobby.form.prizes')).fill('70, 20');
    await tourist.press(t('lobby.form.startButton'));
    await tourist.stop('new-refused', tourist.dialog.getByRole('alert'));
  });
}

export async function league(tourist: Tourist, { host, leagueId }: Company) {
  const { t } = tourist;
  await tourist.visit(`/leagues/${leagueId}`, host);
  await tourist.stop('league', t('league.board.tournaments.scoreColumn'));
  await tourist.page
    .getByRole('combobox', { name: t('league.standings.kindOfGamesLabel') })
    .selectOption('cash');
  await tourist.stop('league-cash', t('league.board.cash.about'));
  for (const date of ['move', 'skip'] as const)
    await tourist.look(
      `league-${date}`,
      tourist.page.locator('button', { hasText: t(`league.dates.${date}Button`) }),
    );
  await tourist.look('league-terms', t('league.organize.terms'));
  await tourist.look('end-season', t('league.organize.endSeasonButton', { season: 1 }));
  await tourist.look('end-league', t('league.organize.endLeagueButton'));
}

/** What the commands answer is chat's, and is checked with its cards. */
export async function demoChat(tourist: Tourist) {
  const { t } = tourist;
  await tourist.visit('/');
  await tourist.press(t('demo.welcome.enterButton'));
  await tourist.stop('demo-welcome', t('demo.welcome.nameMissing'));
  await tourist.page.getByLabel(t('demo.welcome.nameField')).fill(NAMES[0]);
  await tourist.press(t('demo.welcome.enterButton'));
  await tourist.stop('demo-chat', t('demo.intro.title'));
  await tourist.page.getByRole('textbox').fill('/poker 5/10');
  await tourist.press(t('demo.composer.sendButton'));
  await tourist.stop('demo-card', t('demo.card.playInChatButton'));
}
