import { generateKeyPairSync, randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { SignJWT } from 'jose';
import { z } from 'zod';
import { ChatStandIn, slidingLimit, type Json, type Reply, type Seen } from './chat-stand-in.js';

export const TENANT = '11111111-1111-4111-8111-111111111111';
const APP_ID = '22222222-2222-4222-8222-222222222222';
const SECRET = 'a-teams-client-secret';
const BOT = { id: `28:${APP_ID}`, name: 'Breakroom' };
const MAX_MESSAGE_BYTES = 28 * 1024;
const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

const Action = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Action.OpenUrl'), title: z.string(), url: z.url() }),
  z.object({ type: z.enum(['Action.Submit', 'Action.Execute']), title: z.string(), data: z.looseObject({}) }),
]);
// A TextBlock is read as Markdown, and both kinds expand {{…}}, so only a date is expected to use either.
const Element = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('TextBlock'),
    text: z
      .string()
      .regex(
        /^(?:[\p{L},\s:’]*\{\{DATE\([\dT:-]+Z,SHORT\)\}\}[\p{L}, ]*\{\{TIME\([\dT:-]+Z\)\}\}[\p{L} ]*(?: · |$))+$/u,
      ),
  }),
  z.object({
    type: z.literal('RichTextBlock'),
    inlines: z.array(z.object({ type: z.literal('TextRun'), text: z.string().regex(/^(?!.*\{\{)/) })),
  }),
  z.object({ type: z.literal('ActionSet'), actions: z.array(Action).max(6) }),
  z.object({ type: z.literal('Input.Text'), id: z.string(), label: z.string() }),
]);
const Attachment = z.object({
  contentType: z.literal('application/vnd.microsoft.card.adaptive'),
  content: z.object({
    type: z.literal('AdaptiveCard'),
    version: z.enum(['1.4', '1.5']),
    body: z.array(Element),
    actions: z.array(Action).max(6),
  }),
});

/** For each conversation: so many calls in so many seconds. */
const LIMITS = {
  activities: [
    [7, 1],
    [8, 2],
    [60, 30],
  ],
  members: [
    [14, 1],
    [16, 2],
    [120, 30],
  ],
};

const isHeading = ({ inlines }: Json) => inlines?.[0].weight === 'Bolder' && !inlines[0].size;
const failed = (status: number, code: string): Reply => [status, { error: { code } }];

/**
 * Teams, the Bot Connector and Microsoft Entra, as their documentation describes them. A user's id is 29: and
 * their name. A conversation that starts with `a:` is that person's chat with the bot, and with `19:` a channel
 * or a group.
 */
export class TeamsStandIn extends ChatStandIn {
  /** What the roster says of someone, besides that they are an ordinary member. */
  readonly users: Record<string, Json> = {};
  /** Those to whom the bot may not write. */
  readonly withoutApp = new Set<string>();
  /** Replacing this revokes the bot's token. */
  accessToken = randomUUID();
  nowMs = () => Date.now();
  private readonly mayCall = slidingLimit(50, 1000, () => this.nowMs());
  private readonly dialogs = new WeakSet<Seen>();
  private readonly posted = new Map<string, Seen>();
  private readonly limits = new Map<string, (() => boolean)[]>();

  get env() {
    return {
      TEAMS_APP_ID: APP_ID,
      TEAMS_APP_SECRET: SECRET,
      TEAMS_TENANT_ID: TENANT,
      TEAMS_SERVICE_URL: `${this.url}/teams`,
      TEAMS_LOGIN_URL: `${this.url}/login`,
      TEAMS_KEYS_URL: `${this.url}/keys`,
    };
  }

  activity(user: string, conversation: string, more: Json) {
    const conversationType = conversation.startsWith('a:')
      ? 'personal'
      : conversation.includes('tacv2')
        ? 'channel'
        : 'groupChat';
    return {
      id: randomUUID(),
      channelId: 'msteams',
      serviceUrl: `${this.url}/emea/`,
      from: { id: `29:${user}`, name: user },
      recipient: BOT,
      locale: this.locales[user] ?? 'en-US',
      localTimezone: 'Asia/Kolkata',
      conversation: {
        id: conversationType === 'channel' ? `${conversation};messageid=${Date.now()}` : conversation,
        conversationType,
        tenantId: TENANT,
      },
      channelData: {
        tenant: { id: TENANT },
        channel: conversationType === 'channel' ? { id: conversation } : undefined,
      },
      ...more,
    };
  }

  message(user: string, conversation: string, typed: string) {
    const people = [...typed.matchAll(/@(\w+)/g)].map(([, name]) => ({ id: `29:${name}`, name }));
    const toBot = conversation.startsWith('a:') ? [] : [BOT];
    return this.activity(user, conversation, {
      type: 'message',
      text: `${toBot.length > 0 ? '<at>Breakroom</at>&nbsp;' : ''}${typed.replace(/@(\w+)/g, '<at>$1</at>')}\n`,
      entities: [...toBot, ...people].map((mentioned) => ({
        type: 'mention',
        text: `<at>${mentioned.name}</at>`,
        mentioned,
      })),
    });
  }

  token(claims: Json = {}, { kid = 'teams', key = privateKey } = {}) {
    const exp = Math.floor(this.nowMs() / 1000) + 3600;
    return new SignJWT({
      iss: 'https://api.botframework.com',
      aud: APP_ID,
      serviceurl: `${this.url}/emea/`,
      exp,
      ...claims,
    })
      .setProtectedHeader({ alg: 'RS256', kid })
      .sign(key);
  }

  async deliver(activity: Json, { token = this.token() as Promise<string> | string, to = this.target } = {}) {
    const headers = { authorization: `Bearer ${await token}`, 'content-type': 'application/json' };
    return fetch(`${to}/chat/teams`, { method: 'POST', headers, body: JSON.stringify(activity) });
  }

  type(user: string, conversation: string, typed: string) {
    return this.deliver(this.message(user, conversation, typed));
  }

  /** A slash command, which only the bot receives. */
  slash(user: string, conversation: string, typed: string) {
    const recipient = { ...BOT, isTargeted: true };
    return this.deliver(
      this.activity(user, conversation, { type: 'message', text: `poker ${typed}`, recipient }),
    );
  }

  pressActivity(user: string, source: Seen, label: string, typed?: string) {
    const { conversation, buttons, box } = source;
    if (!buttons[label]) throw new Error(`There is no "${label}" in "${source.text}"`);
    const { msteams, executes, ...own } = buttons[label];
    const data = { ...own, ...msteams, ...(box && typed && { [box]: typed }) };
    const inDialog = this.dialogs.has(source);
    if (inDialog ? executes : !executes && msteams?.type !== 'task/fetch')
      this.breaches.push(`"${label}" would not reach the bot from there`);
    const invoke = executes
      ? { name: 'adaptiveCard/action', value: { action: { type: 'Action.Execute', data } } }
      : { name: inDialog ? 'task/submit' : 'task/fetch', value: { data } };
    return this.activity(user, conversation, { type: 'invoke', ...invoke });
  }

  async send(user: string, source: Seen, label: string, typed?: string) {
    const response = await this.deliver(this.pressActivity(user, source, label, typed));
    const { task, value } = JSON.parse((await response.clone().text()) || '{}');
    const to = { conversation: source.conversation, onlyFor: user };
    const seen = task?.type === 'continue' && this.draw(task.value.card);
    if (seen) this.dialogs.add(this.add({ ...seen, ...to }));
    if (value && value !== 'Done.') this.add({ ...to, text: value, buttons: {} });
    return response;
  }

  protected answer({ method, headers, url }: IncomingMessage, path: string, body: string): Reply {
    if (path === '/keys') {
      const key = publicKey.export({ format: 'jwk' });
      const keys = [
        { ...key, kid: 'teams', endorsements: ['msteams'] },
        { ...key, kid: 'web', endorsements: ['webchat'] },
      ];
      return [200, { keys }];
    }
    if (path === `/login/${TENANT}/oauth2/v2.0/token`) {
      const form = new URLSearchParams(body);
      const wanted = {
        grant_type: 'client_credentials',
        client_id: APP_ID,
        client_secret: SECRET,
        scope: 'https://api.botframework.com/.default',
      };
      if (Object.entries(wanted).some(([name, value]) => form.get(name) !== value))
        return [401, { error: 'invalid_client' }];
      return [200, { token_type: 'Bearer', expires_in: 3599, access_token: this.accessToken }];
    }
    if (headers.authorization !== `Bearer ${this.accessToken}`) return failed(401, 'BotNotRegistered');
    const route =
      /^\/(?:emea|teams)\/v3\/conversations(?:\/([^/]+)\/(members|activities)(?:\/([^/]+))?)?$/.exec(path);
    if (!route) return this.breach(`unknown route ${path}`, failed(404, 'NotFound'));
    const [thread, kind, id] = route.slice(1).map((part) => part && decodeURIComponent(part));
    if (!this.mayCall()) return [429, { error: { code: 'Throttled' } }, { 'retry-after': '1' }];
    if (!thread) return this.createConversation(JSON.parse(body));
    if (!this.allows(kind as keyof typeof LIMITS, thread.replace(/;.*/, '')))
      return [429, { error: { code: 'Throttled' } }, { 'retry-after': '2' }];
    if (kind === 'members') return [200, this.account(id)];
    if (Buffer.byteLength(body) > MAX_MESSAGE_BYTES)
      return this.breach('a message is too big', failed(413, 'MessageSizeTooBig'));
    const conversation = thread.replace(/;.*/, '');
    const earlier = id ? this.posted.get(id) : undefined;
    if (id && (earlier?.conversation !== conversation || earlier.removed))
      return failed(404, 'ActivityNotFoundInConversation');
    if (method !== 'DELETE')
      return this.write(thread, earlier, JSON.parse(body), url!.endsWith('?isTargetedActivity=true'));
    earlier!.removed = true;
    return [200, {}];
  }

  private allows(kind: keyof typeof LIMITS, conversation: string) {
    const key = `${kind} ${conversation}`;
    if (!this.limits.has(key))
      this.limits.set(
        key,
        LIMITS[kind].map(([max, seconds]) => slidingLimit(max, seconds * 1000, () => this.nowMs())),
      );
    return this.limits.get(key)!.every((allows) => allows());
  }

  private account(id: string) {
    const name = id.slice(3);
    const email = `${name.toLowerCase()}@acme.test`;
    return {
      id,
      name,
      email,
      userPrincipalName: email,
      tenantId: TENANT,
      userRole: 'user',
      ...this.users[name],
    };
  }

  private createConversation({ members, channelData }: Json): Reply {
    if (members?.length !== 1 || channelData?.tenant?.id !== TENANT)
      return this.breach('a chat needs one member and the tenant', failed(400, 'BadArgument'));
    const name = members[0].id.slice(3);
    return this.withoutApp.has(name)
      ? failed(403, 'ForbiddenOperationException')
      : [201, { id: `a:${name}` }];
  }

  private write(
    thread: string,
    earlier: Seen | undefined,
    { type, text, attachments, summary, recipient }: Json,
    targeted: boolean,
  ): Reply {
    const [conversation, under] = thread.split(';messageid=');
    // Teams splits text and a card into two messages, which can then not be updated.
    if (type !== 'message' || text || attachments?.length !== 1)
      return this.breach('not one card', failed(400, 'BadSyntax'));
    const seen = this.draw(attachments[0]);
    if (!seen) return failed(400, 'BadSyntax');
    // A table's card has a large heading, and an answer has none.
    const isView = conversation.startsWith('a:') && isHeading(attachments[0].content.body[0]);
    const shown = { ...seen, preview: summary, isView };
    if (earlier) {
      this.change(earlier, shown);
      return [200, {}];
    }
    const owner = conversation.startsWith('a:') ? conversation.slice(2) : undefined;
    if (owner && this.withoutApp.has(owner)) return failed(403, 'MessageWritesBlocked');
    const message = this.add({
      ...shown,
      conversation,
      under,
      onlyFor: targeted ? recipient.id.slice(3) : owner,
    });
    const id = `1:${this.messages.length}`;
    this.posted.set(id, message);
    return [201, { id }];
  }

  private draw(attachment: Json) {
    const { data, error } = Attachment.safeParse(attachment);
    if (!data) return void this.breaches.push(z.prettifyError(error));
    const elements: Json[] = [...data.content.body, data.content];
    const lines = elements.flatMap(
      (element) => element.inlines?.[0].text ?? element.text ?? element.label ?? [],
    );
    const actions = elements.flatMap((element) => element.actions ?? []);
    return {
      text: lines.join('\n'),
      buttons: Object.fromEntries(
        actions.map(({ type, title, url, data }) => [
          title,
          url ?? (type === 'Action.Execute' ? { ...data, executes: true } : data),
        ]),
      ),
      box: elements.find(({ type }) => type === 'Input.Text')?.id,
    };
  }
}
