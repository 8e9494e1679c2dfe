import { Body, Controller, Get, HttpCode, Put, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Answers, chosenLanguage, wordsForRequest } from '../../platform/index.js';
import { LanguageChoice, LanguageInUse } from '../../protocol/index.js';
import { Caller, MemberOrNot } from '../sessions/access.js';
import type { Member } from './member.js';
import { Members } from './members.js';

@Controller('v1/me/language')
export class LanguageController {
  constructor(private readonly members: Members) {}

  @Get()
  @MemberOrNot()
  @Answers(200, LanguageInUse, "The caller's own choice, or else the best of Accept-Language.")
  inUse(@Req() request: Request): LanguageInUse {
    return { chosen: chosenLanguage(request), locale: wordsForRequest(request).locale };
  }

  @Put()
  @HttpCode(204)
  @Answers(204, 'The choice holds on every page, in chat and in refusals.')
  choose(
    @Caller() { id }: Member,
    @Body({ schema: LanguageChoice }) { chosen }: LanguageChoice,
  ): Promise<void> {
    return this.members.chooseLanguage(id, chosen);
  }
}
