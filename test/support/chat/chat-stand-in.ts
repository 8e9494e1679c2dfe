import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Answer } from '../service.js';
import { eventually } from '../wait.js';

export type Json = Answer['body'];
export type Reply = [status: number, body: Json, headers?: Record<string, string>];

/** A message as a person sees it. */
export interface Seen {
  conversation: string;
  /** Set if only this person sees it. */
  onlyFor?: string;
  text: string;
  /** By label: the address of a link, or what a press sends. */
  buttons: Record<string, Json>;
  edits: number;
  /** The message in whose thread it is, on Teams the first of that thread. */
  under?: string;
  /** All that a notification of it might quote. */
  preview?: string;
  /** The name of its text box. */
  box?: string;
  /** Set on a player's private view. */
  isView?: boolean;
  removed?: boolean;
}

/** What the platforms' stand-ins have in common. People and conversations go by plain names. */
export abstract class ChatStandIn {
  readonly messages: Seen[] = [];
  /** Told of each message as it is posted, and again after each change. */
  onShown: (message: Seen) => void = () => undefined;
  /** Told of the body of each call, and of the message that it made or changed. */
  onCall: (body: string, shown?: Seen) => void = () => undefined;
  /** Each breach of the platform's rules. A test ends by expecting none. */
  readonly breaches: string[] = [];
  readonly calls: { path: string; status: number; atMs: number }[] = [];
  /** The language that someone has chosen there, if it is not the platform's English. */
  readonly locales: Record<string, string> = {};
  trouble: 'down' | 'rate-limited' | undefined;
  /** Each answers the next call whose path matches, in the platform's place. */
  readonly mishaps: { path: RegExp; reply: Reply | Promise<Reply> }[] = [];
  /** Where Breakroom listens. */
  target = '';
  url = '';
  private lastShown: Seen | undefined;
  protected readonly server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, this.url);
    const body = await text(request);
    this.lastShown = undefined;
    const reply = this.troubled(pathname) ?? this.answer(request, pathname, body);
    const isForm = request.headers['content-type']?.includes('urlencoded');
    this.onCall(isForm ? decodeURIComponent(body) : body, this.lastShown);
    const [status, json, headers] = await reply;
    this.calls.push({ path: pathname, status, atMs: performance.now() });
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
  });

  abstract get env(): Record<string, string>;
  /** Types a command. `@Name` is a mention. */
  abstract type(user: string, conversation: string, text: string): Promise<Response>;
  /** Presses a button, with `typed` in the message's text box. */
  abstract send(user: string, message: Seen, label: string, typed?: string): Promise<Response>;
  protected abstract answer(request: IncomingMessage, path: string, body: string): Reply | Promise<Reply>;

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  cardsIn(conversation: string) {
    return this.messages.filter((message) => message.conversation === conversation && !message.onlyFor);
  }

  /** Without their views. */
  privateTo(user: string) {
    return this.messages.filter(({ onlyFor, isView }) => onlyFor === user && !isView);
  }

  viewsOf(user: string) {
    return this.messages.filter(({ onlyFor, isView, removed }) => onlyFor === user && isView && !removed);
  }

  /** Waits until someone's newest view says this. */
  view(user: string, saying = '') {
    return eventually(
      () =>
        this.viewsOf(user)
          .slice(-1)
          .find(({ text }) => text.includes(saying)) ?? false,
    );
  }

  /** Waits for a public message that says this. */
  card(conversation: string, saying = '') {
    return eventually(() => this.cardsIn(conversation).find(({ text }) => text.includes(saying)) ?? false);
  }

  /** Types a command, and waits for its private answer. */
  ask(user: string, conversation: string, text: string) {
    return this.answerTo(user, () => this.type(user, conversation, text));
  }

  /** Presses a button, and waits for its private answer. */
  press(user: string, message: Seen, label: string, typed?: string) {
    return this.answerTo(user, () => this.send(user, message, label, typed));
  }

  protected add(seen: Omit<Seen, 'edits'>) {
    const message: Seen = { ...seen, edits: 0 };
    this.messages.push(message);
    this.lastShown = message;
    this.onShown(message);
    return message;
  }

  protected change(message: Seen, seen: Partial<Seen>) {
    Object.assign(message, seen).edits++;
    this.lastShown = message;
    this.onShown(message);
  }

  protected breach(what: string, reply: Reply) {
    this.breaches.push(what);
    return reply;
  }

  private troubled(path: string): Reply | Promise<Reply> | undefined {
    const mishap = this.mishaps.findIndex((each) => each.path.test(path));
    if (mishap >= 0) return this.mishaps.splice(mishap, 1)[0].reply;
    // Keys and tokens come from other services than the chat.
    if (/^\/(keys|login)/.test(path)) return;
    if (this.trouble === 'down') return [503, 'Service Unavailable'];
    if (this.trouble === 'rate-limited')
      return [429, { ok: false, error: 'ratelimited' }, { 'retry-after': '2' }];
  }

  private async answerTo(user: string, act: () => Promise<Response>) {
    const before = this.privateTo(user).length;
    const { status } = await act();
    if (status !== 200) throw new Error(`Breakroom answered ${status}`);
    return eventually(() => this.privateTo(user)[before] ?? false);
  }
}

export function tableIdOf({ buttons }: Seen): string {
  return buttons.Join.tableId ?? buttons.Join.value;
}

export function linkIn({ buttons, text }: Seen): string {
  const link = Object.values(buttons).find((each) => typeof each === 'string');
  if (!link) throw new Error(`There is no link in "${text}"`);
  return link;
}

/** Allows `max` in any `windowMs`. */
export function slidingLimit(max: number, windowMs: number, nowMs: () => number) {
  const times: number[] = [];
  return () => times.filter((atMs) => atMs > nowMs() - windowMs).length < max && times.push(nowMs()) > 0;
}
