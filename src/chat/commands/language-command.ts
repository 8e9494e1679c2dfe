import { Injectable } from '@nestjs/common';
import { chatWordsFor, Members, type Member } from '../../identity/index.js';
import type { Language } from '../../language/index.js';
import type { PrivateReply } from '../../protocol/index.js';
import type { CommandRequest } from '../platforms/adapter.js';
import { ChatPlay } from '../play/chat-play.js';
import { languageCalled, languageChoices, languageName } from './reading/language-words.js';
import { plainText, tokensOf } from './reading/tokens.js';
import { paragraph, reply } from './replies.js';
import { RequestStore } from './request-store.js';

const MAX_LENGTH = 100;
const OPENING = /^[\s*_`]*(?:(?:please|set|change|my) )*lang(?:uages?)?(?![\p{L}\d])/u;
const FILLER = /^(?:to|in|please|pls|help|list)$/;
/** The "-br" of "pt-br", which we pass over: a person's region comes from their chat or browser. */
const REGION = /(?<=\b[a-z]{2})[-_](?:[a-z]{2}|\d{3})\b/;
const FOLLOW = { command: '/poker language auto' };

/** A null `language` is to follow the platform. */
export type LanguageOrder = { type: 'tell' | 'unknown' } | { type: 'choose'; language: Language | null };

/** Reads what follows `/poker`. Null if it is not about the sender's own language. */
export function parseLanguage(typed: string): LanguageOrder | null {
  const text = plainText(typed.slice(0, MAX_LENGTH));
  if (!OPENING.test(text)) return null;
  const tokens = tokensOf(text.replace(OPENING, '').replace(REGION, ''));
  const words = tokens.flatMap((token) => (FILLER.test(token.text) ? [] : token.text)).join(' ');
  if (words === '') return { type: 'tell' };
  const language = /^auto(?:matic)?$/.test(words) ? null : languageCalled(words);
  return language === undefined ? { type: 'unknown' } : { type: 'choose', language };
}

/** `/poker language`. */
@Injectable()
export class LanguageCommand {
  constructor(
    private readonly members: Members,
    private readonly play: ChatPlay,
    private readonly requests: RequestStore,
  ) {}

  /** Answers as `PokerCommands.run` does. */
  async run(request: CommandRequest, order: LanguageOrder): Promise<PrivateReply | null> {
    const { member } = request;
    if (order.type !== 'choose') return reply(choicesText(member, order.type));
    // Delivered again, it would undo a later choice.
    if (!(await this.requests.claim(request))) return null;
    const { language } = order;
    await this.members.chooseLanguage(member.id, language);
    await this.play.redrawAll(member.id);
    const t = chatWordsFor({ ...member, language });
    const values = { language: languageName(t, t.language) };
    // Whoever has chosen by mistake may not be able to read more than the command.
    const text = language
      ? paragraph(t('command.language.chosen', values), t('command.language.howToFollow', FOLLOW))
      : t('command.language.followsAgain', values);
    return { ...reply(text), locale: t.locale };
  }
}

function choicesText(member: Member, type: 'tell' | 'unknown'): string {
  const t = chatWordsFor(member);
  const choices = languageChoices(t);
  const howToChoose = t('command.language.howToChoose', { command: '/poker language de' });
  if (type === 'unknown') return paragraph(t('command.language.unknown', { choices }), howToChoose);
  const language = languageName(t, t.language);
  return paragraph(
    t(member.language ? 'command.language.isChosen' : 'command.language.follows', { language }),
    t('command.language.choices', { choices }),
    howToChoose,
    member.language && t('command.language.howToFollow', FOLLOW),
  );
}
