import { createHmac, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { webApi } from '@slack/bolt';
import { z } from 'zod';
import { ChatStandIn, slidingLimit, type Json, type Reply, type Seen } from './chat-stand-in.js';
import { Home, Message, seenIn } from './slack-blocks.js';

export const TEAM = 'T0ACME';
const SECRET = 'a-slack-signing-secret';
const TOKEN = 'xoxb-for-tests';

interface Hook {
  user: string;
  conversation: string;
  /** The message that was pressed. A command's address has none, and so can replace nothing. */
  source?: Seen;
  madeAtMs: number;
  uses: number;
}

/** The scope that each method needs. */
const SCOPES: Record<string, string | undefined> = {
  'users.info': 'users:read',
  'team.info': 'team:read',
  'chat.postMessage': 'chat:write',
  'chat.postEphemeral': 'chat:write',
  'chat.update': 'chat:write',
  'chat.delete': 'chat:write',
};
/** Calls in any minute. For a post Slack says "several hundred", and this is the least that can mean. */
const LIMITS = {
  'chat.update': 50,
  'chat.delete': 50,
  'views.publish': 100,
  'chat.postEphemeral': 100,
  'chat.postMessage': 300,
};
const MANIFEST = JSON.parse(
  readFileSync(new URL('../../../integrations/slack/manifest.json', import.meta.url), 'utf8'),
);

const refused = (error: string): Reply => [200, { ok: false, error }];

/**
 * Slack, as its documentation describes it. A user's id is U and their name. The bot can post in a conversation
 * whose id starts with C; D is a direct message between people, and G a private channel that it has not joined.
 */
export class SlackStandIn extends ChatStandIn {
  /** What `users.info` says of someone, besides that they are an ordinary member. Null: it will not say. */
  readonly users: Record<string, Json> = {};
  /** The workspaces whose people sign in through their company, so that Slack never confirms their addresses. */
  readonly withSingleSignOn = new Set<string>();
  /** Those of the manifest's scopes that the token lacks. */
  readonly withoutScope = new Set<string>();
  /** By `ts`, what the bot has posted. */
  readonly posted = new Map<string, Seen>();
  /** Those to whom the bot may not write. */
  readonly withoutApp = new Set<string>();
  /** By name, what each person's Home tab shows. */
  readonly homes = new Map<string, Seen>();
  nowMs = () => Date.now();
  private readonly hooks = new Map<string, Hook>();
  private readonly limits = new Map(
    Object.entries(LIMITS).map(([method, max]) => [method, slidingLimit(max, 60_000, () => this.nowMs())]),
  );

  get env(): Record<string, string> {
    return { SLACK_SIGNING_SECRET: SECRET, SLACK_BOT_TOKEN: TOKEN, SLACK_API_URL: `${this.url}/api/` };
  }

  commandBody(user: string, conversation: string, text: string, more: Record<string, string> = {}) {
    return new URLSearchParams({
      command: '/poker',
      text: text.replace(/@(\w+)/g, '<@U$1|$1>'),
      team_id: TEAM,
      channel_id: conversation,
      user_id: `U${user}`,
      user_name: user.toLowerCase(),
      trigger_id: randomUUID(),
      response_url: this.hook({ user, conversation }),
      ...more,
    }).toString();
  }

  deliver(body: string, { secret = SECRET, ageSeconds = 0, to = this.target, signed = body } = {}) {
    const seconds = Math.floor(this.nowMs() / 1000) - ageSeconds;
    const signature = createHmac('sha256', secret).update(`v0:${seconds}:${signed}`).digest('hex');
    return fetch(`${to}/chat/slack`, {
      method: 'POST',
      headers: {
        'content-type': body.startsWith('{') ? 'application/json' : 'application/x-www-form-urlencoded',
        'x-slack-request-timestamp': String(seconds),
        'x-slack-signature': `v0=${signature}`,
      },
      body,
    });
  }

  async type(user: string, conversation: string, text: string, more: Record<string, string> = {}) {
    const response = await this.deliver(this.commandBody(user, conversation, text, more));
    const answer = await response.clone().text();
    if (response.ok && answer !== '') this.respond({ user, conversation }, JSON.parse(answer));
    return response;
  }

  send(user: string, source: Seen, label: string, typed?: string) {
    return this.deliver(this.pressBody(user, source, label, typed));
  }

  pressBody(user: string, source: Seen, label: string, typed?: string, more: Json = {}) {
    const { conversation, box } = source;
    const button = source.buttons[label];
    if (!button) throw new Error(`There is no "${label}" in "${source.text}"`);
    const ts = [...this.posted].find(([, message]) => message === source)?.[0];
    // A press in the Home tab has no channel, and no address to answer at.
    const place = conversation
      ? {
          container: { type: 'message', channel_id: conversation, message_ts: ts },
          channel: { id: conversation },
          response_url: this.hook({ user, conversation, source }),
        }
      : { container: { type: 'view' } };
    const payload = {
      type: 'block_actions',
      team: { id: TEAM },
      user: { id: `U${user}`, username: user.toLowerCase(), team_id: this.users[user]?.team_id ?? TEAM },
      trigger_id: randomUUID(),
      ...place,
      state: { values: box ? { block: { [box]: { type: 'plain_text_input', value: typed ?? null } } } : {} },
      actions: [typeof button === 'string' ? { type: 'button', action_id: 'link' } : button],
      ...more,
    };
    return new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
  }

  eventBody(event: Json) {
    if (!MANIFEST.settings.event_subscriptions.bot_events.some((name: string) => name.startsWith(event.type)))
      this.breaches.push(`the manifest does not ask for ${event.type}`);
    return JSON.stringify({ type: 'event_callback', team_id: TEAM, event_id: randomUUID(), event });
  }

  /** What someone types in the app's Messages tab. */
  messageBody(user: string, text: string, more: Json = {}) {
    const [channel, ts] = [`DBOTU${user}`, (performance.now() / 1000).toFixed(6)];
    return this.eventBody({
      type: 'message',
      channel_type: 'im',
      channel,
      user: `U${user}`,
      text,
      ts,
      ...more,
    });
  }

  openHome(user: string) {
    this.homes.delete(user);
    return this.deliver(this.eventBody({ type: 'app_home_opened', tab: 'home', user: `U${user}` }));
  }

  protected answer(request: IncomingMessage, path: string, body: string): Reply {
    const hook = this.hooks.get(path);
    if (hook) {
      if (this.nowMs() > hook.madeAtMs + 30 * 60_000) return [404, 'expired_url'];
      if (++hook.uses > 5) return this.breach('a response_url was used six times', [404, 'used_url']);
      return this.respond(hook, JSON.parse(body));
    }
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return refused('invalid_auth');
    const method = path.replace('/api/', '');
    if (this.withoutScope.has(SCOPES[method] ?? '')) return refused('missing_scope');
    if (this.limits.get(method)?.() === false)
      return this.breach(`too many calls of ${method} in a minute`, [429, {}, { 'retry-after': '30' }]);
    const form = [...new URLSearchParams(body)].map(([name, value]) => [
      name,
      ['blocks', 'attachments', 'view'].includes(name) ? JSON.parse(value) : value,
    ]);
    return this.call(method, Object.fromEntries(form));
  }

  private call(method: string, args: Json): Reply {
    const { channel, user, ts } = args;
    if (method === 'auth.test') {
      const scopes = MANIFEST.oauth_config.scopes.bot.filter(
        (scope: string) => !this.withoutScope.has(scope),
      );
      return [200, { ok: true, team_id: TEAM }, { 'x-oauth-scopes': scopes.join(',') }];
    }
    if (method === 'team.info') {
      const id = args.team ?? TEAM;
      const provider = this.withSingleSignOn.has(id)
        ? { type: 'saml', name: 'okta', label: 'Okta' }
        : undefined;
      return [200, { ok: true, team: { id, sso_provider: provider } } satisfies webApi.TeamInfoResponse];
    }
    if (method === 'users.info') {
      const name = user.slice(1);
      if (this.users[name] === null) return refused('user_not_visible');
      const email = this.withoutScope.has('users:read.email') ? undefined : `${name.toLowerCase()}@acme.test`;
      const ordinary: webApi.UsersInfoResponse['user'] = {
        id: user,
        tz: 'Asia/Kolkata',
        locale: args.include_locale ? (this.locales[name] ?? 'en-US') : undefined,
        team_id: TEAM,
        profile: { display_name: '', real_name: name, email },
        is_email_confirmed: !this.withSingleSignOn.has(this.users[name]?.team_id ?? TEAM),
      };
      return [200, { ok: true, user: { ...ordinary, ...this.users[name] } }];
    }
    if (method === 'views.publish') {
      const home = this.draw(args.view, Home);
      if (home) this.homes.set(args.user_id.slice(1), { ...home, conversation: '', edits: 0 });
      return home ? [200, { ok: true }] : refused('invalid_arguments');
    }
    const earlier = this.posted.get(ts);
    if (ts && (earlier?.conversation !== channel || earlier?.removed)) return refused('message_not_found');
    if (method === 'chat.delete') {
      earlier!.removed = true;
      return [200, { ok: true, channel, ts } satisfies webApi.ChatDeleteResponse];
    }
    const seen = this.draw(args);
    if (!seen) return refused('invalid_blocks');
    if (!/^([CU]|DBOT)/.test(channel)) return refused('channel_not_found');
    switch (method) {
      case 'chat.postEphemeral':
        this.add({ ...seen, conversation: channel, onlyFor: user.slice(1) });
        return [200, { ok: true }];
      case 'chat.postMessage': {
        const onlyFor = /^(?:DBOT)?U(.*)/.exec(channel)?.[1];
        if (onlyFor && this.withoutApp.has(onlyFor)) return refused('messages_tab_disabled');
        const message = this.add({ ...seen, conversation: onlyFor ? `DBOTU${onlyFor}` : channel, onlyFor });
        message.under = args.thread_ts;
        const made = `1700000000.${this.messages.length}`;
        this.posted.set(made, message);
        return [
          200,
          { ok: true, channel: message.conversation, ts: made } satisfies webApi.ChatPostMessageResponse,
        ];
      }
      case 'chat.update':
        this.change(earlier!, seen);
        return [200, { ok: true, channel, ts } satisfies webApi.ChatUpdateResponse];
      default:
        return this.breach(`unknown method ${method}`, refused('unknown_method'));
    }
  }

  private respond({ user, conversation, source }: Omit<Hook, 'madeAtMs' | 'uses'>, body: Json): Reply {
    if (source && body.delete_original) {
      source.removed = true;
      return [200, { ok: true }];
    }
    const seen = this.draw(body);
    if (!seen) return [400, 'invalid_blocks'];
    if (source && body.replace_original !== false) this.change(source, seen);
    else this.add({ ...seen, conversation, onlyFor: body.response_type === 'in_channel' ? undefined : user });
    return [200, { ok: true }];
  }

  private draw(body: Json, schema: z.ZodType = Message) {
    const { data, error } = schema.safeParse(body);
    return error ? void this.breaches.push(z.prettifyError(error)) : seenIn(data);
  }

  private hook(about: Omit<Hook, 'madeAtMs' | 'uses'>) {
    const path = `/hooks/${randomUUID()}`;
    this.hooks.set(path, { ...about, madeAtMs: this.nowMs(), uses: 0 });
    return this.url + path;
  }
}
