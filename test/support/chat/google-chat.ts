import { generateKeyPairSync, randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { chat_v1 } from '@googleapis/chat';
import { jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import { ChatStandIn, slidingLimit, type Json, type Reply, type Seen } from './chat-stand-in.js';

export const DOMAIN = 'c0acme';
const PROJECT = '123456789012';
const ACCOUNT = 'breakroom@acme.iam.gserviceaccount.com';
const MAX_MESSAGE_BYTES = 32_000;
const MAX_WIDGETS = 100;
// One pair stands for both Google's key and the service account's, since making one is slow.
const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

const Button = z.strictObject({
  text: z.string().min(1),
  type: z.enum(['FILLED', 'OUTLINED']).optional(),
  onClick: z.union([
    z.strictObject({ openLink: z.strictObject({ url: z.url() }) }),
    // An add-on's function is the address to call.
    z.strictObject({
      action: z.strictObject({
        function: z.url(),
        parameters: z.array(z.strictObject({ key: z.string(), value: z.string() })),
      }),
    }),
  ]),
}) satisfies z.ZodType<chat_v1.Schema$GoogleAppsCardV1Button>;
// A paragraph is HTML, of which only a heading and line breaks are expected.
const Html = z.string().regex(/^(<b>[^<>]*<\/b>)?([^<>]|<br>)*$/);
const Widget = z.union([
  z.strictObject({ textParagraph: z.strictObject({ text: Html }) }),
  z.strictObject({ buttonList: z.strictObject({ buttons: z.array(Button).min(1) }) }),
  z.strictObject({
    textInput: z.strictObject({ name: z.string(), label: z.string(), type: z.literal('SINGLE_LINE') }),
  }),
]) satisfies z.ZodType<chat_v1.Schema$GoogleAppsCardV1Widget>;
const Card = z.strictObject({
  sections: z.array(z.strictObject({ widgets: z.array(Widget).min(1) })).min(1),
});
const Named = z.strictObject({ name: z.string() });
const Message = z.strictObject({
  text: z
    .string()
    .regex(/^[^<>*_~`]*$/)
    .optional(),
  fallbackText: z.string().optional(),
  cardsV2: z.tuple([z.strictObject({ cardId: z.string(), card: Card })]),
  thread: Named.optional(),
  privateMessageViewer: Named.optional(),
}) satisfies z.ZodType<chat_v1.Schema$Message>;

const failed = (code: number, status: string): Reply => [code, { error: { code, status } }];
const NOT_FOUND = failed(404, 'NOT_FOUND');
const INVALID = failed(400, 'INVALID_ARGUMENT');
const ownerOf = (space: string) => /^spaces\/dm-(.*)/.exec(space)?.[1];

/**
 * Google Chat and Google's tokens, as their documentation describes them to a Workspace add-on. A user is `users/`
 * and their name, and `spaces/dm-` and their name is their conversation with the app. Another company owns any
 * space that starts with `spaces/theirs`.
 */
export class GoogleChatStandIn extends ChatStandIn {
  /** What Google says of someone, besides that they are an ordinary member. */
  readonly users: Record<string, chat_v1.Schema$User & { affiliation?: string }> = {};
  /** Those who have not added the app. */
  readonly withoutApp = new Set<string>();
  /** Replacing this revokes the app's token. */
  accessToken = randomUUID();
  zone = 'Asia/Kolkata';
  nowMs = () => Date.now();
  private readonly posted = new Map<string, Seen>();
  private readonly requests = new Map<string, chat_v1.Schema$Message>();
  private readonly limits = new Map<string, () => boolean>();

  get env() {
    const key = {
      type: 'service_account',
      client_email: ACCOUNT,
      private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
      token_uri: `${this.url}/login`,
    };
    return {
      GOOGLE_CHAT_PROJECT_NUMBER: PROJECT,
      GOOGLE_CHAT_KEY: JSON.stringify(key, null, 2),
      GOOGLE_CHAT_DOMAIN_ID: DOMAIN,
      GOOGLE_CHAT_API_URL: this.url,
      GOOGLE_CHAT_KEYS_URL: `${this.url}/keys`,
    };
  }

  token(claims: Json = {}, key = privateKey) {
    return new SignJWT({
      iss: 'https://accounts.google.com',
      aud: `${this.target}/chat/google`,
      email: `service-${PROJECT}@gcp-sa-gsuiteaddons.iam.gserviceaccount.com`,
      email_verified: true,
      exp: Math.floor(this.nowMs() / 1000) + 3600,
      ...claims,
    })
      .setProtectedHeader({ alg: 'RS256', kid: 'google' })
      .sign(key);
  }

  async deliver(event: Json, token: Promise<string> | string = this.token()) {
    const headers = { authorization: `Bearer ${await token}`, 'content-type': 'application/json' };
    return fetch(`${this.target}/chat/google`, { method: 'POST', headers, body: JSON.stringify(event) });
  }

  command(user: string, space: string, typed: string, payload = 'appCommandPayload') {
    const mentioned = [...typed.matchAll(/@(\w+)/g)].map(([, name]) => this.user(name));
    const argumentText = typed.replace(/@(\w+)/g, (_, name) => `@${this.user(name).displayName}`);
    const message: chat_v1.Schema$Message = {
      name: `${space}/messages/${randomUUID()}`,
      text: payload === 'appCommandPayload' ? `/poker ${argumentText}` : argumentText,
      argumentText: argumentText || undefined,
      annotations: mentioned.map((each) => ({
        type: 'USER_MENTION',
        userMention: { type: 'MENTION', user: each },
      })),
    };
    return this.event(user, space, payload, { message });
  }

  type(user: string, space: string, typed: string) {
    return this.deliver(this.command(user, space, typed));
  }

  send(user: string, { conversation, buttons, box, text }: Seen, label: string, typed?: string) {
    const parameters = buttons[label];
    if (!parameters) throw new Error(`There is no "${label}" in "${text}"`);
    // Nobody is in another's conversation with the app, so there it would be a copy of the card.
    const space = ownerOf(conversation) ? `spaces/dm-${user}` : conversation;
    const formInputs = box && typed ? { [box]: { stringInputs: { value: [typed] } } } : undefined;
    return this.deliver(this.event(user, space, 'buttonClickedPayload', {}, { parameters, formInputs }));
  }

  protected answer(
    { method, headers, url }: IncomingMessage,
    path: string,
    body: string,
  ): Reply | Promise<Reply> {
    if (path === '/keys') return [200, { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'google' }] }];
    if (path === '/login') return this.grant(new URLSearchParams(body));
    if (headers.authorization !== `Bearer ${this.accessToken}`) return failed(401, 'UNAUTHENTICATED');
    const query = new URL(url!, this.url).searchParams;
    if (path === '/v1/spaces') return [200, {} satisfies chat_v1.Schema$ListSpacesResponse];
    if (path === '/v1/spaces:findDirectMessage') {
      const name = query.get('name')!.replace('users/', '');
      return this.withoutApp.has(name)
        ? NOT_FOUND
        : [200, { name: `spaces/dm-${name}` } satisfies chat_v1.Schema$Space];
    }
    const [, space, kind, id] =
      /^\/v1\/(spaces\/[\w-]+)\/(members|messages)(?:\/([\w.]+))?$/.exec(path) ?? [];
    if (!space) return this.breach(`unknown route ${path}`, NOT_FOUND);
    if (kind === 'members') {
      const affiliation = space.startsWith('spaces/theirs')
        ? 'EXTERNAL'
        : (this.users[id]?.affiliation ?? 'INTERNAL');
      return [
        200,
        { ...({ member: this.user(id), state: 'JOINED' } satisfies chat_v1.Schema$Membership), affiliation },
      ];
    }
    if (!this.allows(space, 60) || !this.allows('the project', 3000))
      return this.breach(`too many writes to ${space}`, failed(429, 'RESOURCE_EXHAUSTED'));
    if (this.withoutApp.has(ownerOf(space) ?? '')) return failed(403, 'PERMISSION_DENIED');
    if (method === 'POST') return this.create(space, query, body);

    const name = `${space}/messages/${id}`;
    const message = this.posted.get(name);
    if (!message || message.removed) return NOT_FOUND;
    if (method === 'DELETE') {
      message.removed = true;
      return [200, {}];
    }
    if (query.get('updateMask') !== 'text,cards_v2') return this.breach('a wrong updateMask', INVALID);
    const seen = this.draw(body);
    if (seen) this.change(message, seen);
    return seen ? [200, { name }] : INVALID;
  }

  private user(name: string): chat_v1.Schema$User {
    const { displayName = name, domainId = DOMAIN, type = 'HUMAN' } = this.users[name] ?? {};
    return { name: `users/${name}`, displayName, domainId, type };
  }

  private event(
    user: string,
    name: string,
    kind: string,
    payload: Json,
    more: chat_v1.Schema$CommonEventObject = {},
  ) {
    const space: chat_v1.Schema$Space = ownerOf(name)
      ? { name, spaceType: 'DIRECT_MESSAGE', singleUserBotDm: true }
      : { name, spaceType: 'SPACE' };
    return {
      commonEventObject: {
        hostApp: 'CHAT',
        userLocale: this.locales[user] ?? 'en',
        timeZone: { id: this.zone },
        ...more,
      },
      chat: {
        user: { ...this.user(user), email: `${user.toLowerCase()}@acme.test` },
        eventTime: new Date(this.nowMs()).toISOString(),
        [kind]: { space, ...payload },
      },
    };
  }

  private async grant(form: URLSearchParams): Promise<Reply> {
    const expected = {
      issuer: ACCOUNT,
      audience: `${this.url}/login`,
      maxTokenAge: 3600,
      clockTolerance: 60,
    };
    const verified = await jwtVerify(form.get('assertion') ?? '', publicKey, {
      ...expected,
      currentDate: new Date(this.nowMs()),
    }).catch(() => undefined);
    return form.get('grant_type') === 'urn:ietf:params:oauth:grant-type:jwt-bearer' &&
      verified?.payload.scope === 'https://www.googleapis.com/auth/chat.bot'
      ? [200, { access_token: this.accessToken, expires_in: 3599, token_type: 'Bearer' }]
      : [400, { error: 'invalid_grant' }];
  }

  private allows(what: string, perMinute: number) {
    if (!this.limits.has(what))
      this.limits.set(
        what,
        slidingLimit(perMinute, 60_000, () => this.nowMs()),
      );
    return this.limits.get(what)!();
  }

  private create(space: string, query: URLSearchParams, body: string): Reply {
    const requestId = query.get('requestId');
    const earlier = this.requests.get(`${space} ${requestId}`);
    if (requestId !== null && earlier) return [200, earlier];
    const seen = this.draw(body);
    if (!seen) return INVALID;
    const { privateMessageViewer: viewer, text, fallbackText, thread } = JSON.parse(body);
    // Without this option, a message starts a thread whatever it names.
    const under: string | undefined = query.has('messageReplyOption') ? thread?.name : undefined;
    const onlyFor = viewer?.name.replace('users/', '') ?? ownerOf(space);
    const name = `${space}/messages/m${this.posted.size}`;
    // Only a view has a text beside its card.
    const about = {
      conversation: space,
      onlyFor,
      isView: text !== undefined,
      preview: `${text ?? ''} ${fallbackText}`,
    };
    this.posted.set(name, this.add({ ...seen, ...about, under }));
    const made = { name, thread: { name: under ?? name.replace('messages', 'threads') } };
    this.requests.set(`${space} ${requestId}`, made);
    return [200, made];
  }

  private draw(body: string) {
    const { data, error } = Message.safeParse(JSON.parse(body));
    if (!data) return void this.breaches.push(z.prettifyError(error));
    const widgets: Json[] = data.cardsV2[0].card.sections.flatMap((section) => section.widgets);
    if (Buffer.byteLength(body) > MAX_MESSAGE_BYTES || widgets.length > MAX_WIDGETS)
      return void this.breaches.push('a message is too big');
    const html = widgets.flatMap(
      ({ textParagraph, textInput }) => textParagraph?.text ?? textInput?.label ?? [],
    );
    const buttons = widgets.flatMap(({ buttonList }) => buttonList?.buttons ?? []);
    return {
      text: html
        .join('\n')
        .replaceAll('<br>', '\n')
        .replace(/<\/?b>/g, '')
        .replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: '<', gt: '>' })[name] ?? '&'),
      buttons: Object.fromEntries(
        buttons.map(({ text, onClick: { openLink, action } }) => [
          text,
          openLink?.url ?? Object.fromEntries(action.parameters.map(({ key, value }: Json) => [key, value])),
        ]),
      ),
      box: widgets.find(({ textInput }) => textInput)?.textInput.name,
    };
  }
}
