import { AsyncLocalStorage } from 'node:async_hooks';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { chatCard } from '../../../src/chat/play/view/recent.js';
import { PSEUDO_LOCALE } from '../../../src/language/index.js';
import { wordsIn } from '../../../src/platform/index.js';
import { sayButton } from '../../../src/protocol/index.js';
import { linkIn, tableIdOf, type Seen } from '../../support/chat/chat-stand-in.js';
import { personNamed, PLATFORMS, settled, sit, startWithChat, tableCount } from '../../support/chat/chat.js';
import { frameOf, leave } from '../../support/players/game.js';
import { Player } from '../../support/players/player.js';
import type { Service } from '../../support/service.js';
import { eventually } from '../../support/wait.js';

// Each platform is an organization of its own here, with its own Ada.
const platforms = PLATFORMS.map((platform) => ({ ...platform, chat: platform.create() }));
let service: Service;
beforeAll(async () => void (service = await startWithChat(platforms.map(({ chat }) => chat))));
afterAll(async () => {
  globalThis.fetch = deliver;
  await service.stop();
  for (const { chat } of platforms) chat.stop();
});

interface Delivery {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string;
}

const withholding = new AsyncLocalStorage<Delivery[]>();
const deliver = globalThis.fetch;
globalThis.fetch = async (url, init) => {
  const kept = withholding.getStore();
  if (!kept) return deliver(url, init);
  kept.push({ url, ...init } as Delivery);
  return Response.json({});
};

/** The request that a stand-in would make of the service, which is kept back. */
async function withheld(act: () => Promise<unknown>) {
  const kept: Delivery[] = [];
  await withholding.run(kept, act);
  return kept[0];
}

/** With a wrong signature, wherever the platform keeps it. */
function forged({ headers, body, ...rest }: Delivery): Delivery {
  const spoilt = (name: string, value: string) =>
    /authorization|signature/.test(name) ? value.replace(/.{8}$/, '00000000') : value;
  return {
    ...rest,
    headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, spoilt(name, value)])),
    body: body.replace(/("token":"[^".]+\.).{8}/, (_, start) => `${start}00000000`),
  };
}

function checksAndCalls(player: Player) {
  player.onFrame = ({ you: { legal } }) => {
    const move = legal.find(({ type }) => ['check', 'call', 'show'].includes(type));
    if (move) void player.act({ type: move.type }).catch(() => undefined);
  };
  player.onFrame(player.frame);
}

/** What every platform must do, by title. */
function behavioursOf({ name, chat, workspace, channel, named, guest, rival }: (typeof platforms)[number]) {
  const behaviours = new Map<string, () => Promise<void>>();
  const endings: (() => Promise<unknown>)[] = [];
  const behaviour = (title: string, check: () => Promise<void>) =>
    behaviours.set(title, async () => {
      try {
        await check();
      } finally {
        chat.trouble = undefined;
        for (const end of endings.splice(0)) await end();
      }
      expect(chat.breaches.splice(0)).toEqual([]);
    });
  const org = `${name}:${workspace}`;
  const person = (user: string) => personNamed(service, user, org);

  /** Mattermost's buttons are signed for their owner, so there the request itself is refused. */
  async function expectTurnedAway(user: string, message: Seen, label: string, saying: string) {
    if (name === 'mattermost') expect((await chat.send(user, message, label)).status).toBe(401);
    else expect((await chat.press(user, message, label)).text).toContain(saying);
  }

  async function open(user: string, conversation: string, text = '5/10') {
    await chat.type(user, channel(conversation), text);
    return chat.card(channel(conversation));
  }

  behaviour('Join answers privately with a link, and the card holds none', async () => {
    const card = await open('Ada', 'join');
    const tableId = tableIdOf(card);
    const [join, watch] = [await chat.press('Bo', card, 'Join'), await chat.press('Bo', card, 'Watch')];
    expect(decodeURIComponent(linkIn(join))).toContain(`/tables/${tableId}?join`);
    expect(decodeURIComponent(linkIn(watch))).not.toContain('?join');
    // Mattermost shows nobody where a button's press is sent.
    const shown = JSON.stringify(chat.cardsIn(channel('join')), (key, value) =>
      key === 'integration' ? null : value,
    );
    expect(shown).not.toContain('http');
    const bo = await person('Bo');
    expect(bo.member.org).toBe(org);
    expect((await bo.http('GET', `/v1/tables/${tableId}`)).status).toBe(200);
  });

  // It comes early, while there is allowance to spare.
  behaviour("the form's game gets a card, which follows a hand and has its story in a thread", async () => {
    const link = decodeURIComponent(linkIn(await chat.ask('Fern', channel('follow'), 'new')));
    const host = await person('Fern');
    const formId = /\/lobby\?form=([\w-]+)/.exec(link)![1];
    await host.http('POST', `/v1/chat-forms/${formId}`, { smallBlind: 1, bigBlind: 2, nextDealSeconds: 0 });
    const card = await chat.card(channel('follow'), '1/2');
    const people = [
      await sit(service, chat, 'Fern', card, 200, org),
      await sit(service, chat, 'Glen', card, 200, org),
    ];
    const players = await Promise.all(people.map((each) => Player.at(service.url, each, tableIdOf(card))));
    async function move(type: 'raise' | 'call' | 'fold', to?: number) {
      const player = await eventually(() => players.find((each) => each.offered(type)) ?? false);
      const { seq } = player.frame;
      await player.act({ type, to });
      await Promise.all(players.map((each) => each.until((frame) => frame.seq > seq)));
    }
    await move('raise', 60);
    await move('call');
    await chat.card(channel('follow'), 'Pot 120');
    const board = /Hand 1 · Flop: (.*) · Pot 120/.exec(card.text)![1];
    await move('raise', 10);
    await move('fold');
    const story = await chat.card(channel('follow'), 'wins 120 without a showdown');
    await Promise.all(players.map((player) => player.disconnect()));
    await host.http('POST', `/v1/tables/${tableIdOf(card)}/close`);
    expect(story.under).toBeDefined();
    expect(story.text.match(/\w+[♠♥♦♣]/g)).toEqual(board.split(' '));
  });

  behaviour('a hint is private, and starts nothing', async () => {
    const before = await tableCount(service);
    expect((await chat.ask('Ada', channel('hint'), '10/5')).text).toContain('small blind comes first');
    expect(chat.cardsIn(channel('hint'))).toEqual([]);
    expect(await tableCount(service)).toBe(before);
  });

  behaviour("a time is read in the sender's zone, and a game's name stays text", async () => {
    // A first look-up may come too late on a busy machine.
    await eventually(async () =>
      expect((await chat.ask('Ada', channel('timed'), 'help')).text).toContain('starts a table'),
    );
    const command = '5/10 “<b> **lunch**” tomorrow at 5pm for 1 hour';
    const { text } = await chat.ask('Ada', channel('timed'), command);
    expect(text).toMatch(/at 17:00 \(Asia\/(Kolkata|Calcutta)\), for 1 hour/);
    expect((await chat.card(channel('timed'))).text).toMatch(/<b> \*\*lunch\*\*[^]*Starts [^]*Ends /);
  });

  behaviour('a name that looks like markup stays text', async () => {
    const markup = '<!channel> @all <script> & **[a](b)** {{DATE(x)}}';
    chat.users.Eve = named(markup);
    await chat.ask('Eve', channel('markup'), '5/10 @Fay');
    const invitation = await eventually(() => chat.privateTo('Fay')[0] ?? false);
    const shown = [
      await chat.card(channel('markup')),
      invitation,
      await chat.ask('Fay', channel('markup'), 'tables'),
    ];
    for (const { text } of shown) expect(text.replaceAll('\u200b', '')).toContain(markup);
  });

  behaviour('guests and people from other companies can neither press, type nor be mentioned', async () => {
    const card = await open('Ada', 'shared');
    chat.users.Guest = guest;
    chat.users.Rival = rival;
    for (const [user, refusal] of [
      ['Guest', 'Guests cannot'],
      ['Rival', 'outside this organization'],
    ]) {
      expect(await chat.press(user, card, 'Join')).toMatchObject({
        text: expect.stringContaining(refusal),
        buttons: {},
      });
      expect((await chat.ask(user, channel('shared'), '')).text).toContain(refusal);
      expect((await chat.ask('Ada', channel('shared'), `invite @${user}`)).text).toContain(
        'Only people in your',
      );
    }
    expect(await service.sql(`SELECT id FROM members WHERE name IN ('Guest', 'Rival')`)).toEqual([]);
  });

  behaviour(
    'an invitation, by mention or from the felt, is a direct message whose button gives a link',
    async () => {
      const card = await open('Ada', 'invite');
      await chat.ask('Hal', channel('other'), 'help');
      await chat.ask('Ada', channel('invite'), 'invite @Gus');
      const [ada, hal] = [await person('Ada'), await person('Hal')];
      await ada.http('POST', `/v1/tables/${tableIdOf(card)}/invitations`, { memberIds: [hal.memberId] });
      for (const user of ['Gus', 'Hal']) {
        const invitation = await eventually(
          () => chat.privateTo(user).find(({ text }) => text.includes('Ada invites')) ?? false,
        );
        expect(decodeURIComponent(linkIn(await chat.press(user, invitation, 'Join')))).toContain(
          tableIdOf(card),
        );
        expect(invitation.edits).toBe(0);
        // The same button admits nobody who was not invited.
        await expectTurnedAway('Ivy', invitation, 'Join', 'no such table');
      }
    },
  );

  behaviour('practice has five bots, and posts no card', async () => {
    const link = decodeURIComponent(linkIn(await chat.ask('Pat', channel('practice'), 'practice')));
    const [pat, tableId] = [await person('Pat'), /tables\/([\w-]+)\?join/.exec(link)![1]];
    await pat.http('POST', `/v1/tables/${tableId}/seats`, { buyIn: 1000 });
    const player = await Player.at(service.url, pat, tableId);
    const { view } = await player.until(({ view }) => view.handNumber > 0);
    await player.disconnect();
    expect(view.seats.filter(({ bot }) => bot)).toHaveLength(5);
    expect(player.seat).toBeDefined();
    expect(chat.cardsIn(channel('practice'))).toEqual([]);
  });

  behaviour('a tournament goes from its card, through Start, to places and prizes', async () => {
    const card = await open('Tia', 'tournament', 'tournament 250 turbo in 2 hours');
    const tableId = tableIdOf(card);
    expect(card.text).toMatch(/Entry 250[^]*rise every 3 min[^]*Starts /);
    const people = [
      await sit(service, chat, 'Tia', card, 250, org),
      await sit(service, chat, 'Uma', card, 250, org),
    ];
    await eventually(() => 'Start' in card.buttons);
    expect((await chat.press('Uma', card, 'Start')).text).toMatch(/host/);
    await chat.press('Tia', card, 'Start');
    await chat.card(
      channel('tournament'),
      '2 of 2 players left: Tia, Uma\nLevel 1: blinds 5/10\nPrizes: 1st 500',
    );
    expect(card.text).not.toContain('Starts');

    const { body: seat } = await people[0].http('GET', `/v1/tournaments/${tableId}/me`);
    const players = await Promise.all(people.map((each) => Player.at(service.url, each, seat.tableId)));
    for (const player of players) {
      player.onFrame = ({ you: { legal } }) => {
        const move = legal.find(({ type }) => type === 'raise') ?? legal.find(({ type }) => type === 'call');
        if (move) void player.act({ type: move.type, to: 'max' in move ? move.max : undefined });
      };
      player.onFrame(player.frame);
    }
    await chat.card(channel('tournament'), 'This tournament is over');
    expect(card.text).toMatch(/1st (Tia|Uma): wins 500\n2nd (Tia|Uma)$/);
    await Promise.all(players.map((player) => player.disconnect()));
  });

  for (const trouble of ['rate-limited', 'down'] as const)
    behaviour(`while it is ${trouble}, play goes on, and the card ends up right`, async () => {
      const card = await open('Ada', trouble.replace('-', ''));
      const tableId = tableIdOf(card);
      for (const user of ['Ada', 'Bo']) await chat.press(user, card, 'Join');
      const people = [await person('Ada'), await person('Bo')];
      const players = await Promise.all(people.map((each) => Player.at(service.url, each, tableId)));
      const since = chat.calls.length;
      chat.trouble = trouble;
      for (const each of people) await each.http('POST', `/v1/tables/${tableId}/seats`, { buyIn: 1000 });
      await Promise.all(players.map((player) => player.until(({ view }) => view.turn)));
      await people[0].http('POST', `/v1/tables/${tableId}/close`);
      const folder = players.findIndex((player) => player.offered('fold'));
      await players[folder].act({ type: 'fold' });
      await players[0].until(({ view }) => view.status === 'closed');
      await Promise.all(players.map((player) => player.disconnect()));
      await eventually(() => chat.calls.length >= since + 2);
      expect(card.text).toContain('Nobody is seated');

      chat.trouble = undefined;
      await chat.card(card.conversation, `${people[1 - folder].name}: +5 (in 1,000, out 1,005)`);
      expect(chat.cardsIn(card.conversation)).toMatchObject([{ buttons: {} }]);
      const [first, second] = chat.calls.slice(since);
      expect(second.atMs - first.atMs).toBeGreaterThan(trouble === 'down' ? 900 : 1900);
    });

  behaviour("three people read their own words in three locales, and one card in the table's", async () => {
    // Dutch is no language of ours, so the host and the card have English.
    Object.assign(chat.locales, { Olga: 'nl-NL', Pia: PSEUDO_LOCALE, Rolf: 'de-DE', Gust: PSEUDO_LOCALE });
    const pseudo = wordsIn(PSEUDO_LOCALE);
    const readers = { Olga: wordsIn('en'), Pia: pseudo, Rolf: wordsIn('de-DE') };
    const conversation = channel('languages');
    // On a busy machine a platform may not vouch for a newcomer in time.
    const answered = (user: string, saying: string) =>
      eventually(async () => expect((await chat.ask(user, conversation, 'balance')).text).toContain(saying), {
        intervalMs: 1000,
      });
    for (const [user, t] of Object.entries(readers)) await answered(user, t.number(10_000));
    const toldBefore = chat.privateTo('Pia').length;

    const card = await open('Olga', 'languages', '5/10 @Pia in 2 hours');
    const [host, tableId] = [await person('Olga'), tableIdOf(card)];
    endings.push(() => host.http('POST', `/v1/tables/${tableId}/close`));
    const invitation = await eventually(() => chat.privateTo('Pia')[toldBefore] ?? false);
    expect(Object.keys(invitation.buttons)).toEqual([sayButton(pseudo, 'join')]);
    // All that is left is a name, a zone, and the platform's own marks for a date.
    expect(invitation.text.replace(/Olga|Asia\/Kolkata|UTC|<!date\^|\{.*?\}/g, '')).not.toMatch(/[a-z]/i);

    for (const user of Object.keys(readers)) await chat.type(user, conversation, 'join 1500');
    await chat.card(conversation, '3 of 10 seats taken');
    await host.http('POST', `/v1/tables/${tableId}/start`);
    for (const [user, t] of Object.entries(readers)) {
      const own = await person(user);
      endings.unshift(() => leave(own, tableId));
      const { text } = await chat.view(user, t('poker.view.ownCards', { cards: '' }).trim());
      expect(text).toMatch(user === 'Olga' ? /1,[45]\d\d/ : /1\.[45]\d\d/);
    }
    expect(card.text).toContain('Hosted by Olga · Buy-in 200 to 2,000');
    expect(chat.cardsIn(conversation)).toEqual([card]);

    chat.users.Gust = guest;
    await answered('Gust', pseudo('platform.refusal.guest'));

    await fetch(`${service.url}/v1/tables/${tableId}/language`, {
      method: 'PUT',
      headers: {
        authorization: `Bearer ${host.token}`,
        'content-type': 'application/json',
        'accept-language': PSEUDO_LOCALE,
      },
      body: JSON.stringify({ language: 'en' }),
    });
    await chat.card(conversation, pseudo('card.details.host', { host: 'Olga' }));
    expect(Object.keys(card.buttons)).toEqual([sayButton(pseudo, 'join'), sayButton(pseudo, 'watch')]);
    expect(card.text.replace(/Olga|Pia|Rolf/g, '')).not.toMatch(/[a-z]/i);
  });

  /** `user` buys in from chat, and has the turn. Kim is on the felt, where she checks and calls. */
  async function againstKim(user: string) {
    const card = await open('Kim', `with${user}`);
    const tableId = tableIdOf(card);
    await chat.press(user, card, 'Join');
    const offer = chat.privateTo(user).find(({ buttons }) => 'Play here in chat' in buttons)!;
    await chat.send(user, offer, 'Play here in chat');
    await chat.send(user, await chat.view(user, 'no seat'), 'Buy in', '600');
    const [host, own] = [await sit(service, chat, 'Kim', card, 1000, org), await person(user)];
    const kim = await Player.at(service.url, host, tableId);
    checksAndCalls(kim);
    endings.push(async () => {
      await kim.disconnect();
      await leave(own, tableId);
      await host.http('POST', `/v1/tables/${tableId}/close`);
    });
    const turn = async (saying = '') => {
      await eventually(async () => (await chat.view(user, 'Your turn')).text.includes(saying));
      await settled(service);
      return chat.view(user, 'Your turn');
    };
    /** By the table's own account. */
    const moves = async () => {
      await settled(service);
      const { seq, view } = await frameOf(host, tableId);
      await kim.until((frame) => frame.seq >= seq);
      const { chair } = view.seats.find(({ memberId }: Player) => memberId === own.memberId);
      return kim.frames.flatMap(({ events }) =>
        events.filter((event) => event.type === 'acted' && event.chair === chair),
      );
    };
    return { card, tableId, own, kim, turn, moves, view: await turn() };
  }

  const staying = ({ buttons }: Seen) => Object.keys(buttons).find((label) => /^(Check|Call)/.test(label))!;

  behaviour(
    'a player raises by a typed amount, checks by a button and by a command, and alone sees their cards',
    async () => {
      const { card, tableId, own, kim, turn, moves, view } = await againstKim('Lee');
      const cards: string[] = (await frameOf(own, tableId)).you.cards.map(chatCard);
      expect(view.text).toContain(`Your cards: ${cards.join(' ')}`);
      expect((await chat.press('Lee', view, 'Raise', 'lots')).text).toContain('whole number');
      await chat.send('Lee', await turn(), 'Raise', ' 45 ');
      await chat.send('Lee', await turn('Flop:'), 'Check');
      await turn('Turn:');
      await chat.type('Lee', card.conversation, 'check');
      expect((await turn('River:')).text).toMatch(/Pot 90[^]*Lee \(you\): 555/);
      expect(await moves()).toHaveLength(3);
      await eventually(() => chat.viewsOf('Lee').length === 1);

      const others = chat.messages.filter(
        ({ conversation, isView }) => conversation === card.conversation && !isView,
      );
      const previews = chat.messages.filter(({ onlyFor }) => onlyFor === 'Lee').map(({ preview }) => preview);
      const elsewhere = JSON.stringify([others, chat.privateTo('Lee'), previews, service.logs]);
      for (const hidden of [...cards, ...kim.frame.you.cards!.map(chatCard)])
        expect(elsewhere).not.toContain(hidden);
    },
  );

  behaviour(
    "a press that is forged, is someone else's, is replayed or comes late plays nothing",
    async () => {
      const { turn, moves, view: first } = await againstKim('Max');
      await chat.send('Max', first, staying(first));
      // The next turn has buttons with the same labels as this one.
      const view = await turn('Flop:');
      const [label, asShown] = [staying(view), { ...view }];
      const { url, ...request } = await withheld(() => chat.send('Max', view, label));
      expect((await fetch(url, forged({ url, ...request }))).status).toBe(401);
      await expectTurnedAway('Mallory', view, label, "someone else's");
      expect(await moves()).toHaveLength(1);

      expect((await fetch(url, request)).status).toBe(200);
      await turn('Turn:');
      await fetch(url, request);
      for (const late of Object.keys(asShown.buttons).filter((each) => /^(Check|Call|All in)/.test(each)))
        await chat.send('Max', asShown, late);
      expect(await moves()).toHaveLength(2);
    },
  );

  behaviour('someone whom the bot may not write to is told what to do, and then plays', async () => {
    const card = await open('Kim', 'shy');
    chat.withoutApp.add('Shy');
    await chat.type('Shy', card.conversation, 'join');
    // On a busy machine the first answer may not wait to hear of the refusal.
    await eventually(
      async () => {
        await settled(service);
        if (
          chat.messages.some(
            ({ onlyFor = 'Shy', text }) =>
              onlyFor === 'Shy' && /\b(add|Open) .*Breakroom|Breakroom app/i.test(text),
          )
        )
          return true;
        await chat.type('Shy', card.conversation, 'join');
        return false;
      },
      { intervalMs: 1000 },
    );
    expect(chat.viewsOf('Shy')).toEqual([]);

    chat.withoutApp.delete('Shy');
    await chat.type('Shy', card.conversation, 'join');
    await chat.view('Shy', 'Shy (you)');
  });

  behaviour('while it is down a player goes on at the felt, and their view then catches up', async () => {
    const { tableId, own, turn } = await againstKim('Ned');
    chat.trouble = 'down';
    const since = chat.calls.length;
    const ned = await Player.at(service.url, own, tableId);
    await ned.act({ type: ned.offered('call') ? 'call' : 'check' });
    await ned.until(({ view }) => view.street === 'flop' && ned.offered('check'));
    await ned.disconnect();
    await eventually(() => chat.calls.length > since);
    expect((await chat.view('Ned')).text).not.toContain('Flop:');
    chat.trouble = undefined;
    await turn('Flop:');
  });

  return behaviours;
}

// Most of the time goes on waiting for real allowances and retries, so the platforms go through each side by side.
const suites = platforms.map(behavioursOf);
test.each([...suites[0].keys()])('on every platform: %s', async (title) => {
  const outcomes = await Promise.allSettled(suites.map((suite) => suite.get(title)!()));
  const failures = outcomes.flatMap((outcome, index) =>
    outcome.status === 'rejected' ? `In ${platforms[index].name}: ${outcome.reason.stack}` : [],
  );
  if (failures.length > 0) throw new Error(failures.join('\n\n'));
});
