import { readFile } from 'node:fs/promises';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { armed, button, picture } from '../../../support/browser/felt.js';
import { DESK_AT_NIGHT, expectSound, PHONE, useSite } from '../../../support/browser/visits.js';
import { buyIn, frameOf, openTable } from '../../../support/players/game.js';
import { Player } from '../../../support/players/player.js';
import { eventually } from '../../../support/wait.js';

const site = useSite();

/** Ann watches from before the first deal. Her moves and Bo's are made on sockets of their own. */
async function headsUp() {
  const [ann, bo] = [await site.service.signIn('Ann'), await site.service.signIn('Bo')];
  const tableId = await openTable(ann, { actionSeconds: 300 });
  const players = await Promise.all([ann, bo].map((person) => Player.at(site.service.url, person, tableId)));
  const page = await site.visit(`/tables/${tableId}`, ann, DESK_AT_NIGHT);
  await armed(page, 'Sit down');
  for (const person of [ann, bo]) await buyIn(person, tableId);

  /** Plays out the present hand by the first of these moves that is offered. */
  async function playHand(...moves: string[]) {
    const { view } = await frameOf(ann, tableId);
    for (;;) {
      const now = (await frameOf(ann, tableId)).view;
      if (now.handNumber > view.handNumber || !now.turn) return;
      const player = players[now.turn.memberId === ann.memberId ? 0 : 1];
      await player.until(
        (frame) => frame.view.turn?.startsAt === now.turn.startsAt && frame.you.legal.length > 0,
      );
      await player.act({
        type: moves.find((move) => player.frame.you.legal.some(({ type }) => type === move))!,
      });
    }
  }
  async function dealt(handNumber: number) {
    await players[0].until(({ view }) => view.handNumber === handNumber);
    return players[0].frame.you.cards!;
  }
  const disconnect = () => Promise.all(players.map((player) => player.disconnect()));
  return { ann, tableId, page, playHand, dealt, disconnect };
}

async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

test('a true deal gets its mark, a lost proof gets none, and a changed salt is said to fail', async () => {
  const { page, playHand, dealt, disconnect } = await headsUp();
  await page.route('**/hands/2/proof', (route) => route.abort(), { times: 1 });
  await page.route('**/hands/3/proof', async (route) => {
    const json = await (await route.fetch()).json();
    json.openings[0].salt = '00'.repeat(16);
    await route.fulfill({ json });
  });

  await dealt(1);
  await playHand('check', 'call', 'show');
  await button(page, 'Deal checked').waitFor();
  await dealt(2);
  await playHand('fold');
  await button(page, 'Not checked').click();
  await page.getByText('The 9 cards that you saw were fixed before any betting.').waitFor();
  await button(page, 'Try again').click();
  await page.getByText('The 2 cards that you saw were fixed').waitFor();
  await page.keyboard.press('Escape');

  await dealt(3);
  await playHand('fold');
  await page
    .getByRole('alert')
    .getByText(/^Hand 3 failed its check. A card does not match what was sealed/)
    .waitFor();
  await picture(page, 'check-failed');
  await dealt(4);
  await playHand('fold');
  await button(page, 'Details').click();
  await page.getByRole('dialog').getByText('Hand 4').waitFor();
  await expectSound(page, 'deals');
  await page.keyboard.press('Escape');
  await button(page, 'Check failed').waitFor();
  await disconnect();
}, 180_000);

test('a closed table is found in the lobby, with its results and hands to step through and save', async () => {
  const { ann, tableId, page, playHand, dealt, disconnect } = await headsUp();
  const ownCards = await dealt(1);
  await playHand('check', 'call', 'muck');
  await dealt(2);
  await ann.http('POST', `/v1/tables/${tableId}/close`);
  await playHand('fold');
  await disconnect();
  await eventually(async () => expect((await frameOf(ann, tableId)).view.status).toBe('closed'));

  await page.goto(`${site.service.url}/lobby`);
  const pastGame = page.getByRole('region', { name: 'Past games' }).getByRole('link');
  await pastGame.waitFor();
  await expectSound(page, 'lobby-past');
  await pastGame.click();
  const { players } = (await ann.http('GET', `/v1/tables/${tableId}/summary`)).body;
  await page.getByRole('img', { name: 'Each player’s stack, from the start to hand 2' }).waitFor();
  expect(await page.locator('.standings .net').allTextContents()).toEqual([
    `+${players[0].net}`,
    `−${players[0].net}`,
  ]);
  await expectSound(page, 'results');

  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia({ colorScheme: 'light' });
  await picture(page, 'results-phone');
  await button(page, 'Past hands').click();
  const all = await downloaded(page, 'All hands as PHH');
  expect(all).toEqual({
    name: expect.stringMatching(`^breakroom-hands-\\d{4}-\\d\\d-\\d\\d-${tableId.slice(0, 8)}\\.phhs$`),
    text: (await ann.http('GET', `/v1/tables/${tableId}/hands.phhs`)).body,
  });
  expect(await downloaded(page, 'All hands for a tracker')).toEqual({
    name: all.name.replace('.phhs', '.txt'),
    text: expect.stringMatching(/^PokerStars Hand #/),
  });
  await expectSound(page, 'history');

  await button(page, /^Hand 1 /).click();
  const replay = page.getByRole('dialog', { name: 'Replay of hand 1' });
  const shown = async () => ({
    line: await replay.getByRole('status').innerText(),
    board: await replay.locator('.board .card').count(),
    faceUp: await replay.locator('.seat .card[role=img]').count(),
  });
  await replay.locator('.seat').first().waitFor();
  expect(await shown()).toMatchObject({ line: expect.stringContaining('Your cards'), board: 0, faceUp: 2 });
  await button(page, 'Next step').click();
  expect((await shown()).line).toContain('calls 5');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  expect(await shown()).toMatchObject({ line: expect.stringContaining('Flop'), board: 3, faceUp: 2 });
  await page.keyboard.press('End');
  expect(await shown()).toMatchObject({ line: expect.stringContaining('wins'), board: 5 });
  await expectSound(page, 'replay');
  expect((await downloaded(page, 'PHH')).text).toContain(ownCards.join(''));
  expect((await downloaded(page, 'For a tracker')).text).toContain(`[${ownCards.join(' ')}]`);
  await page.setViewportSize({ width: 844, height: 390 });
  await picture(page, 'replay-wide');

  await page.keyboard.press('Escape');
  await button(page, /^Hand 2 /).waitFor();
}, 180_000);
