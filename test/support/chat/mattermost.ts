import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { PostAction } from '@mattermost/types/integration_actions';
import type { MessageAttachment } from '@mattermost/types/message_attachments';
import type { UserProfile } from '@mattermost/types/users';
import { z } from 'zod';
import { ChatStandIn, type Json, type Reply, type Seen } from './chat-stand-in.js';

const BOT_TOKEN = 'a-mattermost-bot-token';
const COMMAND_TOKEN = 'a-command-token';
/** Those of `RateLimitSettings`. */
const [CALLS_PER_SECOND, BURST] = [10, 100];

/** Mattermost's ids have 26 small letters and digits. */
export const idOf = (kind: string, name: string) => `${kind}${name.toLowerCase()}`.padEnd(26, '0');
const BOT = idOf('b', 'bot');

const LINK = /^\[((?:\\.|[^\\\]])*)\]\((http[^\s)]+)\)$/;
// Only a heading and a line that is a link are expected. A mention, an emoji or an address is live even when escaped.
const isInert = (text: string) =>
  !/[*_`[\]|~#<>$]|^\s*([-+=]|\d+[.)] )/.test(text.replace(/\\.|&#\d+;/g, '')) &&
  !/@\w|:\/\/|:[a-z]+:/i.test(text);
const Markdown = z
  .string()
  .max(16_383)
  .refine((text) =>
    text.split('\n').every((line) => isInert(LINK.exec(line)?.[1] ?? line.replace(/^##### /, ''))),
  );
const Action = z.strictObject({
  id: z.string().regex(/^[A-Za-z\d]+$/),
  type: z.literal('button'),
  name: z.string().min(1),
  style: z.enum(['default', 'primary', 'success', 'good', 'warning', 'danger']),
  integration: z.strictObject({ url: z.url(), context: z.record(z.string(), z.unknown()) }),
}) satisfies z.ZodType<PostAction>;
const Attachment = z.strictObject({
  fallback: z.string().optional(),
  text: Markdown.optional(),
  actions: z.array(Action).optional(),
}) satisfies z.ZodType<MessageAttachment>;
const Post = z.object({
  message: Markdown,
  props: z.strictObject({ attachments: z.array(Attachment).default([]) }),
});
const bytes = (max: number) => z.string().refine((text) => text !== '' && Buffer.byteLength(text) <= max);
const Dialog = z.object({
  title: bytes(24),
  state: z.string(),
  elements: z.tuple([
    z.object({
      type: z.literal('text'),
      name: z.string(),
      display_name: bytes(24),
      help_text: bytes(150),
    }),
  ]),
});

const failed = (status: number, id: string): Reply => [status, { id, status_code: status }];
const FORBIDDEN = failed(403, 'api.context.permissions.app_error');
const shownAs = (markdown: string) =>
  markdown
    .replace(/^##### /, '')
    .replace(/\\(.)/g, '$1')
    .replace(/&(lt|gt|amp|#36);/g, (_, name: string) => ({ lt: '<', gt: '>', amp: '&' })[name] ?? '$');

/**
 * Mattermost, as its server's source has it, with the rate limit on. A channel whose id starts with `o` is public,
 * with `p` private and without the bot, and with `d` someone's conversation with the bot.
 */
export class MattermostStandIn extends ChatStandIn {
  /** What the server says of someone, besides that they are an ordinary member. */
  readonly users: Record<string, Partial<UserProfile>> = {};
  /** Those to whom the bot may not write. */
  readonly withoutApp = new Set<string>();
  teams = [{ name: 'acme' }];
  nowMs = () => Date.now();
  private readonly names = new Map<string, string>();
  private readonly joined = new Set<string>();
  private readonly posts = new Map<string, Seen>();
  private readonly pending = new Map<string, { id: string; atMs: number }>();
  private readonly hooks = new Map<string, { user: string; channel: string; atMs: number; uses: number }>();
  /** By trigger, with the dialog that it has opened. */
  private readonly triggers = new Map<string, Json>();
  private busyUntilMs = 0;

  get env() {
    return {
      MATTERMOST_URL: this.url,
      MATTERMOST_BOT_TOKEN: BOT_TOKEN,
      MATTERMOST_COMMAND_TOKENS: `another-team, ${COMMAND_TOKEN}`,
      MATTERMOST_BUTTON_SECRET: 'a-secret-that-signs-the-buttons-here',
    };
  }

  async type(user: string, channel: string, text: string, more: Record<string, string> = {}) {
    const hook = `/hooks/commands/${randomUUID().replaceAll('-', '')}`;
    this.hooks.set(hook, { user, channel, atMs: this.nowMs(), uses: 0 });
    const body = new URLSearchParams({
      token: COMMAND_TOKEN,
      command: '/poker',
      channel_id: channel,
      user_id: this.userId(user),
      root_id: '',
      text,
      trigger_id: randomUUID(),
      response_url: `https://chat.acme.test${hook}`,
      ...more,
    });
    for (const [, name] of text.matchAll(/@([A-Z]\w*)/g)) {
      body.append('user_mentions', name.toLowerCase());
      body.append('user_mentions_ids', this.userId(name));
    }
    const response = await fetch(`${this.target}/chat/mattermost/commands`, { method: 'POST', body });
    if (response.ok) this.respond(user, channel, await response.clone().json());
    return response;
  }

  async send(user: string, source: Seen, label: string, typed?: string) {
    const shown = source.buttons[label] ?? source.buttons[`${label}…`];
    if (!shown) throw new Error(`There is no "${label}" in "${source.text}"`);
    // A client names only the action. A post that is stored says what it does, and any other carries that along.
    const post = shown.post === undefined ? source : this.posts.get(shown.post)!;
    const action = Object.values(post.removed ? {} : post.buttons).find(({ id }) => id === shown.id);
    if (!action) return Response.json({ id: 'api.post.do_action.action_id.app_error' }, { status: 404 });

    const from = { user_id: this.userId(user), channel_id: source.conversation };
    const trigger = randomUUID();
    this.triggers.set(trigger, undefined);
    const { url, context } = action.integration;
    const response = await this.deliver(url, { ...from, trigger_id: trigger, context });
    if (!response.ok) return response;
    const { ephemeral_text: message, update, skip_slack_parsing: verbatim } = await response.clone().json();
    if (update) this.change(post, this.draw(update, shown.post) ?? {});
    if (message) this.respond(user, source.conversation, { text: message, skip_slack_parsing: verbatim });

    const opened = this.triggers.get(trigger);
    if (!opened) return response;
    const { state, elements } = opened.dialog;
    const submitted = await this.deliver(opened.url, {
      ...from,
      state,
      submission: { [elements[0].name]: typed },
    });
    const { errors } = await submitted.clone().json();
    if (errors)
      this.add({
        conversation: source.conversation,
        onlyFor: user,
        text: errors[elements[0].name],
        buttons: {},
      });
    return submitted;
  }

  userId(name: string) {
    this.names.set(idOf('u', name), name);
    return idOf('u', name);
  }

  protected answer({ method, headers }: IncomingMessage, path: string, text: string): Reply {
    this.busyUntilMs = Math.max(this.busyUntilMs, this.nowMs());
    if (this.busyUntilMs - this.nowMs() > (BURST * 1000) / CALLS_PER_SECOND)
      return this.breach('over the rate limit', [429, 'limit exceeded', { 'retry-after': '1' }]);
    this.busyUntilMs += 1000 / CALLS_PER_SECOND;

    const body = text === '' ? undefined : JSON.parse(text);
    const hook = this.hooks.get(path);
    if (hook) {
      if (this.nowMs() > hook.atMs + 30 * 60_000) return failed(404, 'app.command_webhook.get.missing');
      if (++hook.uses > 5) return this.breach('a response_url was used six times', failed(400, 'used'));
      this.respond(hook.user, hook.channel, body);
      return [200, 'ok'];
    }
    if (headers.authorization !== `Bearer ${BOT_TOKEN}`)
      return failed(401, 'api.context.session_expired.app_error');
    const [id = ''] = /[a-z\d]{26}/.exec(path) ?? [];
    const route = `${method} ${path.replace('/api/v4', '').replace(/[a-z\d]{26}/, ':id')}`;
    const post = this.posts.get(id);
    if (route.includes('/posts/:id') && (!post || post.removed || !this.mayWrite(post.conversation)))
      return FORBIDDEN;
    switch (route) {
      case 'GET /users/me':
        return [200, { id: BOT, username: 'breakroom', is_bot: true } satisfies Partial<UserProfile>];
      case 'GET /users/me/teams':
        return [200, this.teams];
      case 'GET /users/:id':
        return [200, this.profile(id)];
      case 'POST /channels/direct':
        if (body[0] !== BOT) return this.breach("a direct channel that is not the bot's", FORBIDDEN);
        return [201, { id: `d${body[1].slice(1)}` }];
      case 'POST /channels/:id/members':
        return id.startsWith('o') && this.joined.add(id)
          ? [201, { channel_id: id, user_id: BOT }]
          : FORBIDDEN;
      case 'POST /posts':
        return this.create(body);
      case 'PUT /posts/:id/patch': {
        const seen = this.draw(body, id);
        if (seen) this.change(post!, seen);
        return seen ? [200, { id }] : failed(400, 'model.post.is_valid.props.app_error');
      }
      case 'DELETE /posts/:id':
        post!.removed = true;
        return [200, { status: 'OK' }];
      case 'POST /actions/dialogs/open':
        if (!this.triggers.has(body.trigger_id) || !Dialog.safeParse(body.dialog).success)
          return this.breach('a bad dialog', failed(400, 'api.context.invalid_body_param.app_error'));
        this.triggers.set(body.trigger_id, body);
        return [200, { status: 'OK' }];
      default:
        return this.breach(`unknown route ${route}`, failed(404, 'api.context.404.app_error'));
    }
  }

  private deliver(url: string, body: Json) {
    if (!url.startsWith(`${this.target}/`)) throw new Error(`A button leads to ${url}`);
    return fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  }

  private profile(id: string): Partial<UserProfile> {
    const name = this.names.get(id)!;
    const [username, roles] = [name.toLowerCase(), 'system_user'];
    const email = `${username}@acme.test`;
    const timezone = { useAutomaticTimezone: 'true', automaticTimezone: 'Asia/Kolkata', manualTimezone: '' };
    return {
      id,
      username,
      first_name: name,
      last_name: '',
      email,
      roles,
      timezone,
      locale: this.locales[name] ?? 'en',
      delete_at: 0,
      ...this.users[name],
    };
  }

  private ownerOf(channel: string) {
    return channel.startsWith('d') ? this.names.get(`u${channel.slice(1)}`) : undefined;
  }

  private mayWrite(channel: string) {
    const owner = this.ownerOf(channel);
    return owner === undefined ? this.joined.has(channel) : !this.withoutApp.has(owner);
  }

  private create(body: Json): Reply {
    const { channel_id: conversation, pending_post_id: key, root_id: under } = body;
    if (!this.mayWrite(conversation)) return FORBIDDEN;
    if (under && (this.posts.get(under)?.conversation !== conversation || this.posts.get(under)?.under))
      return this.breach('a reply to no first post', failed(400, 'api.post.create_post.root_id.app_error'));
    const earlier = this.pending.get(key);
    if (earlier && this.nowMs() < earlier.atMs + 30_000) return [201, { id: earlier.id }];
    const id = idOf('m', `${this.posts.size}x`);
    const seen = this.draw(body, id);
    if (!seen) return failed(400, 'model.post.is_valid.props.app_error');
    // Of direct messages, only a view has a message of its own. An email about a new post quotes all of it.
    const onlyFor = this.ownerOf(conversation);
    const about = { conversation, onlyFor, under, isView: onlyFor !== undefined && body.message !== '' };
    const quoted = body.props.attachments?.flatMap(({ fallback, text }: Json) => [fallback, text]) ?? [];
    this.posts.set(id, this.add({ ...seen, ...about, preview: [body.message, ...quoted].join('\n') }));
    this.pending.set(key, { id, atMs: this.nowMs() });
    return [201, { id }];
  }

  private respond(user: string, conversation: string, body: Json) {
    const { text: message = '', attachments, response_type: type, skip_slack_parsing: verbatim } = body;
    if (message === '' && !attachments) return;
    if (!verbatim) this.breaches.push("an answer would be read for Slack's markup");
    const id = type === 'in_channel' ? idOf('m', `${this.posts.size}x`) : undefined;
    const seen = this.draw({ message, props: { attachments } }, id);
    const shown = seen && this.add({ ...seen, conversation, onlyFor: id ? undefined : user });
    if (id && shown) this.posts.set(id, shown);
  }

  private draw(body: Json, post: string | undefined) {
    const { data, error } = Post.safeParse(body);
    if (!data) return void this.breaches.push(`${z.prettifyError(error)} in ${JSON.stringify(body)}`);
    const { attachments } = data.props;
    const lines = [data.message, ...attachments.map(({ text = '' }) => text)]
      .join('\n')
      .split('\n')
      .filter(Boolean);
    const links = lines.flatMap((line) => (LINK.test(line) ? [LINK.exec(line)!] : []));
    const actions = attachments.flatMap(({ actions = [] }) => actions);
    if (new Set(actions.map(({ id }) => id)).size < actions.length)
      this.breaches.push('two actions share an id');
    const doingOf = ({ integration }: Json) =>
      JSON.parse(Buffer.from(integration.context.token.split('.')[0], 'base64url').toString()).does;
    return {
      text: lines.map((line) => shownAs(LINK.exec(line)?.[1] ?? line)).join('\n'),
      buttons: Object.fromEntries([
        ...links.map(([, label, url]) => [shownAs(label), url]),
        ...actions.map((action) => [action.name, { ...action, post, tableId: doingOf(action).tableId }]),
      ]),
    };
  }
}
