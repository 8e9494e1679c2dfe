import { randomUUID } from 'node:crypto';
import type { SignInState } from '../../../../src/protocol/index.js';
import { NAMES, type Company } from './company.js';
import type { Tourist } from './tourist.js';

/** The answers are staged, since most of these states take an identity provider. */
export async function signIn(tourist: Tourist) {
  const { t } = tourist;
  const page = await tourist.newTab();
  const session = {
    memberId: randomUUID(),
    name: NAMES[4],
    roles: [],
    linked: false,
    mustLink: true,
    joining: NAMES[1],
  };
  const otherPerson = {
    status: 409,
    code: 'other_person',
    detail: '',
    linkName: NAMES[1],
    sessionName: NAMES[4],
  };
  const states: [
    name: string,
    title: string,
    session: SignInState['session'],
    toLink?: { status: number; [field: string]: unknown },
  ][] = [
    ['not_employee', t('page.signedOut'), null],
    ['joining', t('signIn.signedInAs', { name: session.name }), session],
    ['spent', t('signIn.spent.title'), null, { status: 410 }],
    ['cookie-lost', t('signIn.cookieLost.title'), null, { status: 200 }],
    ['must-link', t('signIn.mustLink.title'), session, { status: 200 }],
    ['may-join', t('signIn.mayJoin.title'), session, { ...otherPerson, mayJoin: true }],
    ['other-account', t('signIn.otherAccount.title'), session, { ...otherPerson, mayJoin: false }],
    ['failed', t('signIn.failed'), null, { status: 502 }],
  ];
  for (const [name, title, session, toLink] of states) {
    await page.route('**/v1/sign-in', (route) => route.fulfill({ json: { method: 'oidc', session } }));
    await page.route('**/v1/sign-in/session', (route) =>
      route.fulfill({ status: toLink?.status, json: toLink }),
    );
    await tourist.visit(`/sign-in?trouble=${name}${toLink ? '#code=1' : ''}`);
    await tourist.stop(`sign-in-${name}`, title);
  }
}

export async function errorPages(tourist: Tourist, { newcomer }: Company) {
  const { t } = tourist;
  await tourist.visit('/lobby');
  await tourist.stop('signed-out', t('page.signedOut'));
  for (const [path, title] of [
    [`/tables/${randomUUID()}`, t('felt.page.notOpen')],
    [`/leagues/${randomUUID()}`, t('league.hidden.title')],
    ['/finance', t('office.needsRole.title', { role: 'finance' })],
    ['/nowhere', t('common.noSuchPage.title')],
  ]) {
    await tourist.visit(path, newcomer);
    await tourist.stop(`barred-${path.split('/')[1]}`, title);
  }
  await tourist.page.route('**/LimitsPage-*.js', (route) => route.abort());
  await tourist.visit('/limits');
  await tourist.stop('page-failed', t('common.pageFailed.title'));
}
