import { Injectable } from '@nestjs/common';
import { chatWordsFor, SignInLinks, type Member } from '../../identity/index.js';
import { say, type Wording } from '../../language/index.js';
import { DatabaseUnavailable, Log, Problem } from '../../platform/index.js';
import { pathOf, type PrivateReply, type TableLink } from '../../protocol/index.js';
import type { SenderWords } from '../wording/index.js';

export function reply(text: string, links: TableLink[] = []): PrivateReply {
  return { text, links };
}

/** Whole sentences, one after another. A full-width stop brings its own space. */
export function paragraph(...sentences: (string | false | null | undefined)[]): string {
  return sentences
    .flatMap((sentence) => (sentence ? sentence.replace(/[^。？！]$/u, '$& ') : []))
    .join('')
    .trimEnd();
}

export function outsiderMentioned(): Problem {
  return new Problem(400, 'unknown_member', say('command.invite.outsider'));
}

/** Finishes what is said to one person. */
@Injectable()
export class Replies {
  constructor(
    private readonly signInLinks: SignInLinks,
    private readonly log: Log,
  ) {}

  /** Gives each link an address that signs `member` in. Nobody else may be shown the result. */
  async signingIn(member: Member, answer: PrivateReply): Promise<PrivateReply> {
    const signed = answer.links.map(async (link) => ({
      ...link,
      url: await this.signInLinks.issue(member, pathOf(link)),
    }));
    // An answer to `/poker language` is in a newer locale than `member` has.
    return { locale: chatWordsFor(member).locale, ...answer, links: await Promise.all(signed) };
  }

  /** A chat platform shows an HTTP error as a failure of the app, so every failure is put into the `sender`'s words. */
  async orApology<T>(work: Promise<T>, sender: SenderWords): Promise<T | PrivateReply> {
    try {
      return await work;
    } catch (error) {
      const { t } = sender;
      return { ...reply(this.apologyFor(error)(t)), locale: t.locale };
    }
  }

  private apologyFor(error: unknown): Wording {
    if (error instanceof Problem) return error.wording;
    if (error instanceof DatabaseUnavailable) return say('command.apology.unavailable');
    this.log.error({ error }, 'A chat command failed');
    return say('command.apology.failed');
  }
}
