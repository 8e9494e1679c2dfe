import type { MuteList, TableFrame } from '../../../../src/protocol/index.js';
import { Game, START_MS } from '../../../engine/support/game.js';
import { DAY_MS } from '../../../leagues/support.js';
import { frameOf, framesOf, TABLE_ID } from '../../support/frames.js';
import { NAMES as CYRILLIC, REMARK } from './company.js';
import type { Tourist } from './tourist.js';

const CHAIRS = ['Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo'];
const NAMES = Object.fromEntries(CHAIRS.map((name, chair) => [name, CYRILLIC[chair]]));
const BOARD = 'Kh 7d 2c As Ts';

/** Ann's felt, and a way to play on it. */
async function sitAt(tourist: Tourist, game: Game, change = (frame: TableFrame) => frame) {
  const felt = await tourist.stage(game, 'Ann', NAMES);
  const play = (history: string | (() => unknown)) =>
    felt.push(...framesOf(game, 'Ann', history).map(change));
  return { ...felt, play };
}

export async function fullTable(tourist: Tourist) {
  const { t } = tourist;
  const game = new Game(
    'Ann 98765, Bo 88888, Cy 77777, Di 9876, Ed 8765, Flo 7654, Gus 65432, Hal 54321, Ivy 43210, Jo 999',
    { maxBuyIn: 100_000, timeBankSeconds: 60 },
  );
  const { page, play } = await sitAt(tourist, game);
  const cards =
    'Bo KdQd, Cy 9c9s, Di 5h4h, Ed AcJc, Flo 8s7s, Gus TdTc, Hal 6c6d, Ivy QhJh, Jo 3c3d, Ann AhKs';
  play(() => game.deal(cards, BOARD).play('Di raises to 1200; Ed calls; Flo folds'));
  await tourist.stop('pre-actions', t('felt.ahead.hint'));
  play('Gus calls; Hal calls; Ivy folds; Jo calls; Ann calls; Bo calls; Cy calls');
  play('Bo checks; Cy bets 12000; Di calls; Ed calls; Gus raises to 24000; Hal folds');
  await tourist.stop('turn', page.locator('.move:enabled'));
  await page.getByLabel(t('felt.sizer.amount'), { exact: true }).fill('1');
  await tourist.stop('wrong-amount', page.locator('.sizer .error'));
  await tourist.press(t('felt.sizer.max'));
  await tourist.look('all-in', page.locator('.move[data-column=raise]'));
  play('Ann raises to 97565; Bo calls; Cy folds; Gus calls');
  await tourist.stop('side-pots', page.locator('.result'));
  await tourist.look('log', t('felt.log.title'));
  await tourist.look('deals', page.locator('.corner:has(.mark)'));
}

export async function omaha(tourist: Tourist) {
  const { t } = tourist;
  const game = new Game('Ann 30, Bo 25, Cy 30', { game: 'omaha', allowRunItTwice: true, bombPotEvery: 2 });
  const { page, play } = await sitAt(tourist, game);
  play('Ann runs it twice; Bo runs it twice; Cy runs it twice');
  play(() => game.deal('Bo KdQd3s3h, Cy 9c9s4d4c, Ann AhKsAdJd', `${BOARD} 7c 7h Qs Qc 8d`));
  await tourist.stop('omaha', page.locator('.move:enabled'));
  play('Ann raises to 30; Bo calls; Cy calls');
  await tourist.stop('run-twice', page.locator('.result'));
  await tourist.look('rankings', t('felt.rankings.title'));
}

/** All that can stand in the header at once. */
function eventful({ view, ...frame }: TableFrame): TableFrame {
  return {
    ...frame,
    view: { ...view, endsAt: START_MS + DAY_MS, waitingList: [{ memberId: 'Jo', name: 'Jo' }] },
  };
}

export async function interruptions(tourist: Tourist) {
  const { t } = tourist;
  const game = new Game('Ann, Bo, Cy', { ante: 1, bombPotEvery: 5 }, { hostId: 'Bo' });
  const { page, play, push } = await sitAt(tourist, game);
  play(() =>
    game
      .deal('Bo KdKc, Cy 9c9s, Ann 4h3s', BOARD)
      .play('Ann calls; Bo calls; Cy checks; Bo checks; Cy checks'),
  );
  await tourist.stop('hints', page.locator('.move:enabled'));
  await tourist.look('fold-for-nothing', page.locator('.move[data-column=give-up]'));
  play('call down; Cy mucks');
  await tourist.stop('beaten', t('felt.prompt.beaten'));
  play('Ann sits out; time out');
  await tourist.stop('sitting-out', t('felt.note.sittingOut'));
  await tourist.press(t('felt.notice.ok'));
  play('Ann returns; Bo sets 50/100/10');
  push(eventful(framesOf(game, 'Ann', 'Bo pauses')[0]));
  await tourist.stop('paused', t('felt.note.pausedByHost'));

  await page.route('**/mutes', (route) =>
    route.fulfill({ json: { mayModerate: true, people: [] } satisfies MuteList }),
  );
  const { seq } = game.table;
  const line = {
    id: `${seq}-0`,
    seq,
    at: START_MS,
    memberId: 'Jo',
    name: 'Jo',
    railbird: true,
    text: REMARK,
  };
  push({ ...framesOf(game, 'Ann', 'Bo resumes')[0], talk: [line] });
  play('deal');
  await tourist.stop('new-stakes', t('felt.offer.agree'));
  await tourist.look('talk', page.locator('.corner[data-corner=bottom-right]'), () =>
    tourist.look('manage-talk', t('felt.talk.manage')),
  );
  push({ ...frameOf(game, 'Ann'), events: [], onHold: true });
  await tourist.stop('on-hold', t('felt.notice.onHold'));
  push({ type: 'refused', tableId: TABLE_ID, code: 'not_found', message: '' });
  await tourist.stop('table-gone', t('felt.page.gone'));
}
