import { type MiddlewareConsumer, Module, type NestModule } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { SecurityLogModule } from '../security-log/index.js';
import { Directory } from './directory/directory.js';
import { Arrivals } from './linking/arrivals.js';
import { Merges } from './linking/merges.js';
import { Moves } from './linking/moves.js';
import { LanguageController } from './members/language.controller.js';
import { MembersController } from './members/members.controller.js';
import { Members } from './members/members.js';
import { Statuses } from './members/statuses.js';
import { AccessGuard, RoleTrail } from './sessions/access.js';
import { Authenticator } from './sessions/authenticator.js';
import { Cookies } from './sessions/cookies.js';
import { Framing } from './sessions/framing.js';
import { Leases } from './sessions/leases.js';
import { Revocations } from './sessions/revocations.js';
import { Sessions } from './sessions/sessions.js';
import { Tokens } from './sessions/tokens.js';
import { Oidc } from './sign-in/oidc.js';
import { SignInLinks } from './sign-in/sign-in-links.js';
import { SignInController } from './sign-in/sign-in.controller.js';
import { SignIn } from './sign-in/sign-in.js';
import { LostPeriods } from './withdrawals/lost-periods.js';
import { RedisCopy } from './withdrawals/redis-copy.js';
import { Withdrawals } from './withdrawals/withdrawals.js';

const FACE = [
  Authenticator,
  Directory,
  Leases,
  LostPeriods,
  Members,
  Merges,
  Moves,
  Revocations,
  SignIn,
  SignInLinks,
  Statuses,
  Tokens,
  Withdrawals,
];
const PARTS = [Arrivals, Cookies, Oidc, RedisCopy, Sessions];

@Module({
  imports: [SecurityLogModule],
  controllers: [LanguageController, MembersController, SignInController],
  providers: [
    ...FACE,
    ...PARTS,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: RoleTrail },
  ],
  exports: FACE,
})
export class IdentityModule implements NestModule {
  configure(consumer: MiddlewareConsumer): void {
    consumer.apply(Framing).forRoutes('{*path}');
  }
}
