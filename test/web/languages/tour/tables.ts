import type { Company } from './company.js';
import type { Tourist } from './tourist.js';

export async function beforePlay(tourist: Tourist, { host, newcomer, tables }: Company) {
  const { t } = tourist;
  await tourist.visit(`/tables/${tables.empty}`, newcomer);
  await tourist.stop('empty', t('felt.offer.sitDown'));
  await tourist.look('buy-in', t('felt.offer.sitDown'));

  await tourist.visit(`/tables/${tables.scheduled}`, host);
  await tourist.stop('scheduled', t('felt.startNow'));
  await tourist.look('invite', t('felt.invite.title'));
  await tourist.look('options', t('felt.options.title'), async () => {
    await tourist.page.locator('.language-picker').scrollIntoViewIfNeeded();
    await tourist.stop('options-foot');
    await tourist.look('top-up', t('felt.topUp'));
  });
  const asHost = async (inside: () => Promise<unknown>) => {
    await tourist.press(t('felt.options.title'));
    await tourist.look('host', t('felt.hostControls'), inside);
  };
  await asHost(async () => {
    await tourist.dialog.locator('summary').click();
    await tourist.stop('schedule', t('host.guests.coming'));
    const buttons = tourist.dialog.locator('.hosted .button');
    await tourist.look('hand-over', buttons.first());
    await tourist.look('remove', buttons.last());
    await tourist.stop('host-foot');
    await tourist.look('withdraw', t('felt.withdraw.title'));
  });
  await asHost(() => tourist.look('close', t('host.closeTable')));

  await tourist.visit(`/tables/${tables.slow}`);
  await tourist.stop('slow', tourist.page.locator('.seat .card'));
  await tourist.look('leave', t('felt.header.leave'));
}

export async function afterPlay(tourist: Tourist, { host, tables }: Company) {
  const { t } = tourist;
  await tourist.visit(`/tables/${tables.closed}`, host);
  await tourist.stop('game-over', t('common.name.erased'));
  await tourist.look('history', t('felt.offer.pastHands'), () =>
    tourist.look('replay', tourist.dialog.locator('li button'), async () => {
      await tourist.press(t('history.replay.last'));
      await tourist.stop('replay-end', tourist.dialog.locator('.result'));
    }),
  );
  await tourist.visit(`/tables/${tables.sitAndGo}`);
  await tourist.stop('payout', t('history.results.prize'));
}
