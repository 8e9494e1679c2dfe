import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Caller, RequireRole, type Member } from '../../identity/index.js';
import { say, type Words } from '../../language/index.js';
import {
  Answers,
  CSV_TYPE,
  monthOf,
  Problem,
  sendDownload,
  Wanted,
  wordsForRequest,
  type Month,
} from '../../platform/index.js';
import { Closing, ClosingList, StatementQuery, sayWalletTrouble } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { WalletFault } from '../../wallet/index.js';
import { statementBody, statementHeading } from '../reports/statement-csv.js';
import { Statements } from '../reports/statement.js';
import { Closings } from './closings.js';

@Controller('v1/finance')
@RequireRole('finance')
export class StatementsController {
  constructor(
    private readonly statements: Statements,
    private readonly closings: Closings,
    private readonly log: SecurityLog,
  ) {}

  @Get('statement.csv')
  @Answers(
    200,
    "One month of the ledger, reconciled with the wallet's own transfers. Of a closed month, the kept one",
  )
  @Answers(503, 'The wallet cannot be read')
  statement(
    @Caller() member: Member,
    @Query({ schema: StatementQuery }) query: StatementQuery,
    @Wanted() wanted: AbortSignal,
    @Res() response: Response,
  ): Promise<void> {
    const month = monthOf(query);
    return this.log.record(member, 'export_statement', query, async () => {
      const kept = await this.closings.keptStatement(member.org, query);
      if (kept) {
        sendKept(response, month, kept);
        return;
      }
      await this.statements.requireReady(member.org, month).catch(blameWallet);
      const text = this.draw(wordsForRequest(response.req), member.org, month, wanted);
      await sendDownload(response, fileNameOf(month), CSV_TYPE, text);
    });
  }

  @Get('closings')
  @Answers(200, ClosingList, 'The closed months, the latest first')
  async list(@Caller() { org }: Member): Promise<ClosingList> {
    return { closings: await this.closings.list(org) };
  }

  @Post('closings')
  @Answers(201, Closing, 'The month is closed, and its statement is kept for good')
  @Answers(409, 'The month has not ended, or is closed already')
  @Answers(503, 'The wallet cannot be read')
  close(
    @Caller() member: Member,
    @Body({ schema: StatementQuery }) request: StatementQuery,
  ): Promise<Closing> {
    return this.log.record(member, 'close_month', request, () =>
      this.closings.close(member, request).catch(blameWallet),
    );
  }

  @Get('closings/:month/statement.csv')
  @Answers(200, 'The statement as it was when the month was closed')
  @Answers(404, 'The month is not closed')
  kept(@Caller() member: Member, @Param('month') given: string, @Res() response: Response): Promise<void> {
    const month = monthOf({ month: given });
    const query = { month: month.name };
    return this.log.record(member, 'export_statement', query, async () => {
      const kept = await this.closings.keptStatement(member.org, query);
      if (!kept) throw new Problem(404, 'not_found', say('books.monthNotClosed', { month: month.name }));
      sendKept(response, month, kept);
    });
  }

  /** The heading goes first, so that the download of a large month starts at once. */
  private async *draw(t: Words, org: string, month: Month, wanted: AbortSignal): AsyncGenerator<string> {
    yield statementHeading(org, month);
    yield await statementBody(t, await this.statements.of(org, month, wanted).catch(blameWallet));
  }
}

function sendKept(response: Response, month: Month, file: Buffer): void {
  response.attachment(fileNameOf(month)).type(CSV_TYPE).send(file);
}

function fileNameOf({ name }: Month): string {
  return `breakroom-statement-${name}.csv`;
}

function blameWallet(error: unknown): never {
  throw error instanceof WalletFault
    ? new Problem(503, 'wallet_unavailable', (t) => sayWalletTrouble(t, error.trouble))
    : error;
}
