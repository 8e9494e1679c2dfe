import {
  Authenticator,
  cleanName,
  Identifier,
  IdentityModule,
  SignInLinks,
  Tokens,
} from '../../identity/index.js';
import { JoiningModule } from '../../people/index.js';
import {
  bootAside,
  localUrl,
  Problem,
  PROCESS_SETTINGS,
  readSettings,
  UsageError,
} from '../../platform/index.js';
import { HOME_PATH, Role } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';

export interface TokenOptions {
  org: string;
  name: string;
  subject?: string;
  roles: string;
  link: boolean;
}

const LIFETIME_SECONDS = 12 * 3600;

/** Prints nothing but the token or link, so that a shell can capture it. */
export async function token(options: TokenOptions): Promise<void> {
  const name = cleanName(options.name);
  if (name === '') throw new UsageError('--name must not be blank.');
  const org = identifier('--org', options.org);
  const subject = identifier('--subject', options.subject ?? name.toLowerCase().replaceAll(' ', '.'));
  const person = { org, subject, name, roles: rolesIn(options.roles) };

  const env = { ...process.env, PUBLIC_URL: publicUrl(), LOG_LEVEL: 'error' };
  const app = await bootAside(env, IdentityModule, JoiningModule);
  try {
    const [authenticator, tokens] = [app.nest.get(Authenticator), app.nest.get(Tokens)];
    const member = await authenticator.admit(person);
    const details = { memberId: member.id, roles: member.roles.join(), via: 'command' };
    await app.nest.get(SecurityLog).note({ org }, options.link ? 'issue_link' : 'issue_token', details);
    if (options.link) console.log(await app.nest.get(SignInLinks).issue(member, HOME_PATH, member.roles));
    else if (tokens.canIssue) console.log(await tokens.issue(person, LIFETIME_SECONDS));
    else console.log(await authenticator.storeToken(member, LIFETIME_SECONDS));
  } catch (error) {
    throw error instanceof Problem ? new UsageError(error.message) : error;
  } finally {
    await app.stop();
  }
}

/** The address that a pod with this environment puts in its links. */
function publicUrl(): string {
  const { publicUrl, host, port } = readSettings(process.env, PROCESS_SETTINGS);
  return publicUrl ?? localUrl(host, port);
}

function identifier(option: string, text: string): string {
  const { data } = Identifier.safeParse(text.trim());
  if (data === undefined) throw new UsageError(`${option} must be one line of 1 to 255 characters.`);
  return data;
}

function rolesIn(text: string): Role[] {
  return (text.toLowerCase().match(/[^,\s]+/g) ?? []).map((word) => {
    const { data } = Role.safeParse(word);
    if (!data) throw new UsageError(`--roles takes ${Role.options.join(' and ')}, and not "${word}".`);
    return data;
  });
}
