import { randomUUID } from 'node:crypto';
import type { LostPeriodList, RecoveryList } from '../../../../src/protocol/index.js';
import type { Company } from './company.js';
import type { Tourist } from './tourist.js';

const [LOST_AT, RESTORED_AT] = ['2026-03-02T10:00:00Z', '2026-03-02T11:00:00Z'];

export async function ownPages(tourist: Tourist, { host }: Company) {
  const { t } = tourist;
  await tourist.visit('/your-poker', host);
  await tourist.stop('your-poker', tourist.page.locator('td'));
  await tourist.visit('/your-chips');
  await tourist.stop('your-chips', t('office.balance.line.buy_in'));
  await tourist.visit('/limits');
  await tourist.stop('limits', t('own.limits.organization.title'));
  await tourist.look('take-a-break', t('own.break.weekButton'));
}

export async function finance(tourist: Tourist, { host }: Company) {
  const { t } = tourist;
  const page = await tourist.newTab();
  // Only a restored database has one.
  const recovery = {
    tableId: randomUUID(),
    at: RESTORED_AT,
    lostSince: LOST_AT,
    tablesClosed: 2,
    handsVoided: 1,
    transfersTakenOver: 3,
    difference: 40,
  };
  await page.route('**/recoveries', (route) =>
    route.fulfill({ json: { recoveries: [recovery] } satisfies RecoveryList }),
  );
  await tourist.visit('/finance?zone=UTC', host);
  await tourist.stop('finance', t('finance.audit.correctButton'));
  await tourist.press(t('finance.grants.showBalanceButton'));
  await page.getByText(t('office.balance.runningBalanceColumn')).first().waitFor();
  await page.locator('.link[aria-expanded]').first().click();
  await tourist.stop('finance-person', page.locator('tr.detail'));
  await tourist.look('settle', t('office.unsettled.settleButton'));
  await tourist.look('correct', t('finance.audit.correctButton'));
  await tourist.look('close-month', t('finance.statement.closeButton'), async () => {
    await tourist.press(t('finance.statement.close.confirmButton'));
    await tourist.stop('close-month-refused', tourist.dialog.getByRole('alert'));
  });
}

export async function admin(tourist: Tourist, { host }: Company) {
  const { t } = tourist;
  const page = await tourist.newTab();
  const periods: LostPeriodList['periods'] = [{ from: LOST_AT, to: RESTORED_AT }];
  await page.route('**/lost-periods', (route) => route.fulfill({ json: { periods } }));
  // A browser may know a zone that the service does not.
  const hours = { zone: 'Марс', periods: [{ days: ['monday'], from: '25:00', to: '14:00' }] };
  await page.route('**/admin/house-rules', (route) => route.continue({ postData: { hours } }));
  await tourist.visit('/admin', host);
  await tourist.press(t('admin.house.addHoursButton'));
  await tourist.press(t('admin.house.saveButton'));
  await tourist.stop(
    'admin',
    page.getByRole('alert').getByText(t('admin.house.period.label', { number: 1 })),
  );
  for (const button of [
    'tables.changeHostButton',
    'hands.voidButton',
    'people.button.grant',
    'people.button.deactivate',
    'people.button.erase',
    'grants.everyoneButton',
    'grants.reverseButton',
  ] as const)
    await tourist.look(button, t(`admin.${button}`));
}
