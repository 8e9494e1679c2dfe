import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { Ids } from '../../../../src/platform/index.js';
import { ENGLISH } from '../../../../src/platform/index.js';
import {
  sayCard,
  sayHandMidSentence,
  type Equities,
  type TableFrame,
} from '../../../../src/protocol/index.js';
import { percentText } from '../../../../web/src/felt/pacing/odds.js';
import { armed, button, picture } from '../../../support/browser/felt.js';
import { announced, expectSound, PHONE, useSite } from '../../../support/browser/visits.js';
import { buyIn, frameOf, openTable } from '../../../support/players/game.js';
import { Player } from '../../../support/players/player.js';
import { layoutFaults, readingFaults, resize, SIZES } from '../../support/layout.js';

const site = useSite();

const NAMES = ['Ada', 'Christopher Anderson', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo'];
/** Under the gun in a first hand. */
const OWN_CHAIR = 3;

/** Each card that lies face up must show its whole rank and suit. */
function hiddenFaces(page: Page) {
  return page.locator('.card:not(.back) :is(.card-rank, .card-pip)').evaluateAll((marks) =>
    marks.flatMap((mark) => {
      const { left, right, top, bottom } = mark.getBoundingClientRect();
      const card = mark.closest('.card')!;
      const xs = [left + 2, right - 2];
      const covered = xs.some((x) =>
        [top + 2, bottom - 2].some((y) => document.elementFromPoint(x, y)?.closest('.card') !== card),
      );
      return covered ? `the ${card.ariaLabel} is covered` : [];
    }),
  );
}

async function expectTidy(page: Page, title: string) {
  for (const size of SIZES.toReversed()) {
    await resize(page, size);
    await picture(page, `omaha-${title}-${size.width}`);
    const faults = [await layoutFaults(page, size), await readingFaults(page), await hiddenFaces(page)];
    expect(faults.flat().map((fault) => `${title} at ${size.width}: ${fault}`)).toEqual([]);
  }
}

/** From now on, notes the odds on the felt, with the cards that they stand beside. */
async function recordOdds(page: Page) {
  const sightings = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const all = (selector: string) => [...document.querySelectorAll(selector)];
    new MutationObserver(() => {
      const odds = all('.odds').map((each) => each.textContent);
      const board = all('.run[data-resting=false] .card').map((each) => each.ariaLabel);
      const spoken = /Chances: Ada \S+%, Christopher/.test(
        document.querySelector('[role=log]')!.textContent!,
      );
      if (odds.length > 0)
        seen.add(JSON.stringify({ board, odds, spoken, faceDown: all('.card.back').length }));
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    return seen;
  });
  return async () => (await sightings.evaluate((seen) => [...seen])).map((each) => JSON.parse(each));
}

test('ten play Omaha and run it twice, on a small phone', async () => {
  // The same cards in every run, since who wins decides what must fit.
  site.service.get(Ids).nonce = () => '19'.repeat(16);
  const people = await Promise.all(NAMES.map((name) => site.service.signIn(name)));
  const own = people[OWN_CHAIR];
  const tableId = await openTable(people[0], {
    game: 'omaha',
    allowRunItTwice: true,
    bombPotEvery: 2,
    actionSeconds: 300,
    nextDealSeconds: 60,
    startsAt: new Date(Date.now() + 3_600_000).toISOString(),
  });
  // One short stack makes a side pot, and the phone's player has chips left whatever is dealt.
  for (const [chair, person] of people.entries())
    await buyIn(person, tableId, { chair, buyIn: { [OWN_CHAIR]: 400, 7: 200 }[chair] ?? 300 });
  const others = await Promise.all(
    people.filter((person) => person !== own).map((person) => Player.at(site.service.url, person, tableId)),
  );
  for (const player of others) await player.send('seat', { runItTwice: true });

  const page = await site.visit(`/tables/${tableId}`, own, PHONE);
  await page.getByRole('heading', { name: '5/10 Omaha' }).waitFor();
  await button(page, 'Options').click();
  await page.getByLabel('Run it twice, if everyone').check();
  await page.keyboard.press('Escape');
  await others[0].until(({ view }) => view.seats.every(({ runItTwice }) => runItTwice));
  await people[0].http('POST', `/v1/tables/${tableId}/start`);

  await armed(page, 'Pot');
  await announced(page, 'The next hand is a bomb pot: everyone antes 20');
  await announced(page, 'raise to 20 or more, up to 35');
  expect(await page.locator('.presets button').allTextContents()).toEqual(['Min', '½ pot', '¾ pot', 'Pot']);
  expect(await page.locator('.seat .card').count()).toBe(40);
  await expectTidy(page, 'betting');
  await button(page, 'Pot').click();
  await button(page, 'Raise to 35').click();

  // The others put in all that they may.
  for (const player of [...others.slice(OWN_CHAIR), ...others.slice(0, OWN_CHAIR)]) {
    await player.until(() => player.offered('fold'));
    const raise = player.frame.you.legal.find((move) => move.type === 'raise');
    await player.act(raise ? { type: 'raise', to: raise.max } : { type: 'call' });
  }
  const sightings = await recordOdds(page);
  await button(page, 'Call 265').click();
  const secondRaiser = others[OWN_CHAIR];
  await secondRaiser.until(() => secondRaiser.offered('call'));
  await secondRaiser.act({ type: 'call' });

  await page.locator('.result[data-both]').waitFor();
  await page.getByText('Deal checked').waitFor();
  const { view, you }: TableFrame = await frameOf(own, tableId);
  const mainPot = view.awards.filter(({ index }) => index === 0);
  const labels = (selector: string) =>
    page.locator(selector).evaluateAll((cards) => cards.map(({ ariaLabel }) => ariaLabel));
  expect(await labels('.run .card')).toEqual(view.boards!.flat().map((card) => sayCard(ENGLISH, card)));
  for (const { run, winners } of mainPot) {
    const winning = new Set(winners.flatMap(({ hand }) => hand!.cards.map((card) => sayCard(ENGLISH, card))));
    expect(new Set(await labels(`.card[data-wins~="${run}"]`))).toEqual(winning);
    await page
      .getByText(`On board ${run} you have ${sayHandMidSentence(ENGLISH, you.hands![run! - 1])}.`)
      .waitFor();
  }
  await expectTidy(page, 'paid');
  await expectSound(page, 'omaha-paid');

  const { streets }: Equities = (await own.http('GET', `/v1/tables/${tableId}/hands/1/equities`)).body;
  const expected = streets.map(({ board, shares }) => {
    const odds = shares.toSorted((a, b) => a.chair - b.chair).map(({ percent }) => percentText(percent));
    return {
      board: board.map((card) => sayCard(ENGLISH, card)),
      odds: [...odds.slice(OWN_CHAIR), ...odds.slice(0, OWN_CHAIR)],
      spoken: true,
      faceDown: 0,
    };
  });
  // A busy browser may draw two streets as one.
  const seen = await sightings();
  expect(expected).toEqual(expect.arrayContaining(seen));
  expect(seen.length).toBeGreaterThan(expected.length / 2);

  await button(page, 'Options').click();
  await button(page, 'Hand history').click();
  await page.getByText('Hand 1, run twice').waitFor();
  await picture(page, 'omaha-history');
  await page.getByText('Hand 1, run twice').click();
  await button(page, 'Last step').click();
  const step = page.locator('.replay-line');
  while (!(await step.textContent())?.includes('Board 2, flop')) await page.keyboard.press('ArrowLeft');
  await page.locator('.replay .odds').first().waitFor();
  expect(await page.locator('.replay .odds').allTextContents()).toEqual(expected.at(-3)!.odds);
  await expectSound(page, 'omaha-replay');
  expect(await layoutFaults(page, PHONE.viewport, '.replay')).toEqual([]);
  await Promise.all(others.map((player) => player.disconnect()));
}, 240_000);
