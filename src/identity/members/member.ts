import { z } from 'zod';
import { localeFor, type Language, type Locale, type Words } from '../../language/index.js';
import { wordsIn } from '../../platform/index.js';
import { MAX_NAME_LENGTH, type Role } from '../../protocol/index.js';

/** Only an `active` member gets in. One who is `merged` turned out to be the same person as another. */
export type MemberStatus = 'active' | 'deactivated' | 'erased' | 'merged';

/** The id is ours, and is safe to show and to put in a destination. */
export interface Member {
  readonly id: string;
  readonly org: string;
  /** What the wallet in use knows them by. For a company wallet that is their `sub`, once they are linked. */
  readonly subject: string;
  readonly name: string;
  /** False for someone known only from chat, of whom a company wallet has never heard. */
  readonly linked: boolean;
  readonly status: MemberStatus;
  /** From the token or session that they came with. A member who is looked up has none. */
  readonly roles: Role[];
  /** Their own choice. */
  readonly language: Language | null;
  /** What their chat platform last gave. */
  readonly chatLocale: Locale | null;
}

/** For whatever is said to one person in chat. */
export function chatWordsFor({ language, chatLocale }: Pick<Member, 'language' | 'chatLocale'>): Words {
  return wordsIn(localeFor(language, [chatLocale]));
}

/** Someone for whom a token or an identity provider vouches. */
export interface Person {
  readonly org: string;
  readonly subject: string;
  readonly name?: string | undefined;
  readonly verifiedEmail?: string | undefined;
  readonly roles?: readonly Role[];
  /** Their id in the company's directory, in lower case, if a chat platform may know them by it too. */
  readonly directoryId?: string | undefined;
}

/** Someone for whom a chat platform vouches. */
export interface ChatUser {
  readonly platform: string;
  readonly org: string;
  readonly userId: string;
  /** Blank, if it is not known just now, keeps the name that they have. */
  readonly name: string;
  /** Only an address that the platform has confirmed, or that the company's directory gave. */
  readonly verifiedEmail?: string | undefined;
  readonly directoryId?: string | undefined;
  /** A language tag, as the platform wrote it. Without one they keep the locale that they have. */
  readonly locale?: string | undefined;
}

/** An address that has not been shown for longer may have passed to someone else. */
export const ADDRESS_COUNTS_FOR_MS = 30 * 86_400_000;

// Never cleaned, only refused: two people's identifiers must not become one.
export const Identifier = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u);

/** Only ASCII is folded: Unicode's lower case would turn the Kelvin sign into a colleague's k. */
export function cleanEmail(text: string | undefined): string | null {
  const address = text?.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return address !== undefined && /^\S+@\S+$/.test(address)
    ? (Identifier.safeParse(address).data ?? null)
    : null;
}

// Control characters, halves of surrogate pairs, and the marks that reverse the text around a name.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u200B\uFEFF]/gu;

/** One line of at most `MAX_NAME_LENGTH` characters. It is empty if nothing in `text` can be seen. */
export function cleanName(text: string): string {
  const line = text
    .replace(/[\t-\r]/g, ' ')
    .replace(UNPRINTABLE, '')
    .replace(/\s+/g, ' ')
    .normalize()
    .trim();
  return line
    .slice(0, MAX_NAME_LENGTH)
    .replace(/\p{Cs}$/u, '')
    .trimEnd();
}
