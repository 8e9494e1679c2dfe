import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import {
  Body,
  Controller,
  Get,
  Headers,
  HttpCode,
  Injectable,
  Param,
  Post,
  Query,
  UseGuards,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { verbatim } from '../../language/index.js';
import { Answers, periodOf, Problem, Settings } from '../../platform/index.js';
import {
  AccountPage,
  Balance,
  GrantRequest,
  GrantReversal,
  IdempotencyKey,
  OwnLedgerQuery,
  Reversed,
  TransferListQuery,
  TransferRequest,
  type TransferPage,
} from '../../protocol/index.js';
import type { TransferAnswer } from '../wallet.js';
import { AccountHistory } from './account-history.js';
import { Books } from './books.js';
import { Reversals } from './reversals.js';

@Injectable()
class WalletTokenGuard implements CanActivate {
  constructor(private readonly settings: Settings) {}

  canActivate(context: ExecutionContext): boolean {
    const { authorization = '' } = context.switchToHttp().getRequest<IncomingMessage>().headers;
    const given = /^Bearer +(.+)$/i.exec(authorization)?.[1];
    const tokens = [this.settings.walletToken, this.settings.walletTokenAlso];
    if (given && tokens.some((token) => token && timingSafeEqual(digestOf(given), digestOf(token))))
      return true;
    throw new Problem(401, 'unauthorized', verbatim('Send WALLET_TOKEN, as "Authorization: Bearer …".'));
  }
}

/** The wallet protocol, as `breakroom wallet` serves it. */
@Controller('v1')
@UseGuards(WalletTokenGuard)
export class WalletController {
  constructor(
    private readonly books: Books,
    private readonly reversals: Reversals,
    private readonly accounts: AccountHistory,
  ) {}

  @Post('transfers')
  @Answers(201, 'Done, now or earlier')
  @Answers(402, 'The debit is declined, for good')
  @Answers(422, 'The key is known with another body')
  async transfer(
    @Headers('idempotency-key') key: string | undefined,
    @Body({ schema: TransferRequest }) request: TransferRequest,
  ): Promise<{ transferId: string }> {
    return doneOrProblem(await this.books.transfer({ ...request, idempotencyKey: keyOf(key) }));
  }

  @Post('grants')
  @Answers(201, 'New chips were handed out, now or earlier')
  async grant(
    @Headers('idempotency-key') key: string | undefined,
    @Body({ schema: GrantRequest }) request: GrantRequest,
  ): Promise<{ transferId: string }> {
    return doneOrProblem(await this.books.grant({ ...request, idempotencyKey: keyOf(key) }));
  }

  @Post('grants/reversals')
  @HttpCode(200)
  @Answers(200, Reversed, 'What was unspent of the grant has been taken back')
  async reverse(@Body({ schema: GrantReversal }) reversal: GrantReversal): Promise<{ reversed: number }> {
    return { reversed: await this.reversals.reverse(reversal) };
  }

  @Get('entries/:org/:subject')
  @Answers(200, AccountPage, "Every change to one person's chips, newest first")
  history(
    @Param('org') org: string,
    @Param('subject') subject: string,
    @Query({ schema: OwnLedgerQuery }) { cursor }: OwnLedgerQuery,
  ): Promise<AccountPage> {
    return this.accounts.page(org, subject, [], cursor);
  }

  @Get('balances/:org/:subject')
  @Answers(200, Balance, "One person's chips")
  async balance(@Param('org') org: string, @Param('subject') subject: string): Promise<{ balance: number }> {
    return { balance: await this.books.balance(org, subject) };
  }

  @Get('transfers')
  @Answers(200, 'The transfers that were made, oldest first')
  list(@Query({ schema: TransferListQuery }) query: TransferListQuery): Promise<TransferPage> {
    const { from, to } = periodOf(query);
    return this.books.list({ org: query.org, idempotencyKey: query.idempotencyKey, from, to }, query.cursor);
  }
}

function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function keyOf(header: string | undefined): string {
  const { data } = IdempotencyKey.safeParse(header);
  if (data !== undefined) return data;
  throw new Problem(
    400,
    'invalid_request',
    verbatim('Idempotency-Key: send this header, with 1 to 255 characters'),
  );
}

function doneOrProblem(answer: TransferAnswer): { transferId: string } {
  if (answer.outcome === 'done') return { transferId: answer.transferId };
  if (answer.outcome === 'declined') throw new Problem(402, answer.code, verbatim('The balance is too low.'));
  throw new Problem(422, 'key_reused', verbatim('This Idempotency-Key is known with another body.'));
}
