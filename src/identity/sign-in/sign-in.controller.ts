import { Body, Controller, Delete, Get, HttpCode, Post, Req, Res } from '@nestjs/common';
import { ApiQuery } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { say } from '../../language/index.js';
import { Answers, Problem, Settings } from '../../platform/index.js';
import {
  FrameSession,
  IssuedLink,
  LinkRequest,
  safeNext,
  SessionRequest,
  signInPath,
  SignInState,
  type SignInTrouble,
} from '../../protocol/index.js';
import { knownCaller, SecurityLog } from '../../security-log/index.js';
import type { Member } from '../members/member.js';
import { Caller, Public } from '../sessions/access.js';
import { bearerToken, Cookies } from '../sessions/cookies.js';
import { Sessions, type Session } from '../sessions/sessions.js';
import { OIDC_SETTINGS } from '../settings.js';
import { Flow, Oidc, SignInFailed } from './oidc.js';
import { LINK_LIFETIME_MS, SignInLinks } from './sign-in-links.js';
import { SignIn } from './sign-in.js';

@Controller('v1/sign-in')
export class SignInController {
  constructor(
    private readonly signIn: SignIn,
    private readonly links: SignInLinks,
    private readonly sessions: Sessions,
    private readonly cookies: Cookies,
    private readonly oidc: Oidc,
    private readonly log: SecurityLog,
    private readonly settings: Settings,
  ) {}

  @Get()
  @Public()
  @Answers(200, SignInState, "How one signs in here, and whom the browser's cookie signs in.")
  async state(@Req() request: Request): Promise<SignInState> {
    return this.signIn.state(await this.current(request));
  }

  @Post('links')
  @Answers(201, IssuedLink, 'A link that signs the caller in to a browser, once and without roles.')
  @Answers(403, 'The caller came with a cookie. Only a bearer token can make a link.')
  async issueLink(
    @Caller() member: Member,
    @Req() request: Request,
    @Body({ schema: LinkRequest }) { path }: LinkRequest,
  ): Promise<IssuedLink> {
    // A session that could make links would never have to end.
    const token = bearerToken(request.headers);
    if (token === undefined || this.cookies.secretIn(token) !== undefined)
      throw new Problem(403, 'forbidden', say('problem.token.needed'));
    await this.log.note(member, 'issue_link', {});
    return { url: await this.links.issue(member, path), expiresInSeconds: LINK_LIFETIME_MS / 1000 };
  }

  @Post('session')
  @Public()
  @HttpCode(204)
  @Answers(200, FrameSession, 'As 204, for a new session in a frame. Only with FRAME_ORIGINS.')
  @Answers(204, 'The link is used up, and the cookie signs its owner in.')
  @Answers(409, 'The browser is signed in as someone else. The link is still good.')
  @Answers(410, 'The link is used, too old or unknown.')
  async useLink(
    @Body({ schema: SessionRequest }) body: SessionRequest,
    @Res({ passthrough: true }) response: Response,
  ): Promise<FrameSession | undefined> {
    this.cookies.requireOwnOrigin(response.req.headers);
    const secret = await this.signIn
      .byLink(body, await this.current(response.req))
      .catch(async (error: unknown) => {
        if (error instanceof Problem && error.code === 'link_spent')
          await this.log.refuse(null, 'refuse_sign_in', { code: error.code, via: 'link' });
        throw error;
      });
    if (secret === undefined) return undefined;
    this.cookies.setSession(response, secret);
    const token = body.framed ? this.cookies.frameToken(secret) : undefined;
    if (token === undefined) return undefined;
    response.status(200);
    return { token };
  }

  @Delete('session')
  @Public()
  @HttpCode(204)
  @Answers(204, 'The browser is signed out, and its sockets close.')
  async signOut(@Res({ passthrough: true }) response: Response): Promise<void> {
    this.cookies.requireOwnOrigin(response.req.headers);
    const current = await this.current(response.req);
    if (current) {
      await this.sessions.end(current);
      await this.log.note(current.member, 'sign_out', {});
    }
    this.cookies.clearSession(response);
  }

  @Get('oidc')
  @Public()
  @ApiQuery({ name: 'next', required: false, description: 'The path to come back to.' })
  @ApiQuery({
    name: 'account',
    required: false,
    description: '`other` has the provider ask who is signing in.',
  })
  @Answers(303, 'To the identity provider.')
  async begin(@Res() response: Response): Promise<void> {
    const next = safeNext(response.req.query.next);
    await this.redirect(response, next, async () => {
      const { url, state, flow } = await this.oidc.begin(next, response.req.query.account === 'other');
      this.cookies.setFlow(response, state, flow);
      return url;
    });
  }

  @Get('callback')
  @Public()
  @Answers(303, 'To where the sign-in began, or to a page that says what went wrong.')
  async finish(@Res() response: Response): Promise<void> {
    const answer = new URL(response.req.originalUrl, 'http://unused').searchParams;
    const state = answer.get('state') ?? '';
    const flow = Flow.safeParse(this.cookies.takeFlow(response, state)).data;
    const next = safeNext(flow?.next);
    await this.redirect(response, next, async () => {
      if (!flow) throw new SignInFailed('expired');
      const person = await this.oidc.finish(answer, state, flow);
      const { secret, claim } = await this.signIn.byProvider(person, await this.current(response.req));
      this.cookies.setSession(response, secret);
      return { none: next, open: signInPath(next), refused: troublePath(next, 'not_joined') }[claim];
    });
  }

  /** A person is looking at the answer, so a failure leads to a page and not to a problem document. */
  private async redirect(response: Response, next: string, where: () => Promise<string>): Promise<void> {
    if (!this.oidc.enabled) throw new Problem(404, 'not_found', say('problem.noCompanySignIn'));
    const address = await where().catch(async (error: unknown) => {
      const code = troubleOf(error);
      const { oidcOrg: org } = this.settings.of(OIDC_SETTINGS);
      // Anyone can bring about the others, without the provider.
      const isVouchedFor = org !== undefined && (code === 'not_employee' || code === 'missing_claim');
      await this.log.refuse(knownCaller() ?? (isVouchedFor ? { org } : null), 'refuse_sign_in', {
        code,
        via: 'oidc',
      });
      return troublePath(next, code);
    });
    response.redirect(303, address);
  }

  private async current({ headers }: Request): Promise<Session | undefined> {
    const secret = this.cookies.session(headers);
    return secret === undefined ? undefined : this.sessions.find(secret, 'cookie');
  }
}

/** Throws whatever is not the person's to know. */
function troubleOf(error: unknown): SignInTrouble {
  if (error instanceof SignInFailed) return error.trouble;
  if (error instanceof Problem && error.code === 'deactivated') return 'deactivated';
  throw error;
}

function troublePath(next: string, trouble: SignInTrouble): string {
  return `${signInPath(next)}&trouble=${trouble}`;
}
