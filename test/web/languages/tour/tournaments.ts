import type { TableFrame } from '../../../../src/protocol/index.js';
import type { Company } from './company.js';
import type { Tourist } from './tourist.js';

export async function registration(tourist: Tourist, { host, newcomer, tables, tournaments }: Company) {
  const { t } = tourist;
  await tourist.visit(`/tables/${tables.registering}`, host);
  await tourist.stop('sit-and-go', t('felt.table.registering'));
  await tourist.look('levels', tourist.page.locator('.corner[data-corner=top-left]'));

  await tourist.visit(`/tables/${tournaments.registering}?join`, newcomer);
  await tourist.stop('register', tourist.page.locator('dialog form'));

  await tourist.visit(`/tables/${tournaments.registering}`, host);
  await tourist.stop('overview', t('field.standings.youBadge'));
  await tourist.look('remove-entrant', tourist.page.locator('.parts th .button'));
  await tourist.look('field-host', t('field.hostControlsButton'), async () => {
    await tourist.look('field-hand-over', tourist.dialog.locator('.hosted .button'));
    await tourist.stop('field-host-foot');
    await tourist.look('co-host', t('field.host.appointCoHost'));
  });
  await tourist.look('field-host', t('field.hostControlsButton'), () =>
    tourist.look('call-off', t('field.host.callOffButton')),
  );
}

/** A break comes only after minutes of play, so the frames of a paused tournament are made to tell of one. */
function onBreak(message: string) {
  return message
    .replace(/\{"type":"table".*\}/s, (body) => {
      const frame: TableFrame = JSON.parse(body);
      const field = frame.view.tournament?.field;
      if (field) field.break = { endsAt: frame.now + 300_000 };
      delete frame.view.pausedByHost;
      return JSON.stringify(frame);
    })
    .replace(/^content-length:.*\n/m, '');
}

export async function underWay(tourist: Tourist, { host, player, tournaments }: Company) {
  const { t } = tourist;
  await tourist.visit(`/tables/${tournaments.paused}`, host);
  await tourist.stop('field-table', t('field.host.pausedByYou'));
  await tourist.press(t('felt.header.tournament'));
  await tourist.stop('standings', t('field.standings.youBadge'));
  for (const part of ['tables', 'prizes', 'schedule'] as const) {
    await tourist.choose(t(`field.part.${part}`));
    await tourist.stop(`field-${part}`);
  }
  await tourist.look('field-host-running', t('field.hostControlsButton'), () =>
    tourist.look('stop-early', t('field.host.stopButton')),
  );

  const page = await tourist.newTab();
  await page.routeWebSocket('**/stomp', (socket) =>
    socket.connectToServer().onMessage((message) => socket.send(onBreak(message.toString()))),
  );
  await tourist.visit(`/tables/${tournaments.paused}`, player);
  await tourist.stop('break', t('field.wait.onBreak'));
  await tourist.press(t('felt.header.tournament'));
  await tourist.press(t('field.bigScreenButton'));
  await tourist.stop('big-screen', t('field.screen.chipLeaders'));

  await tourist.newTab();
  await tourist.visit(`/tables/${tournaments.over}`, player);
  await tourist.stop('podium', tourist.page.locator('.podium'));
  await tourist.press(t('field.bigScreenButton'));
  await tourist.stop('big-podium', tourist.page.locator('.big-screen .podium'));
}
