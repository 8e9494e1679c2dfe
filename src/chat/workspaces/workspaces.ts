import { Injectable, type OnModuleInit } from '@nestjs/common';
import { deactivated, Moves } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Database, Log, Problem, Settings, statement, type LogFields } from '../../platform/index.js';
import { OrgMapping } from './org-mapping.js';

/** A workspace or tenant. */
export interface Company {
  platform: string;
  workspace: string;
  /** Its enterprise, or empty. */
  parent: string;
  org: string;
}

// Gives the workspace's other organizations. A workspace that is new is noted with this one.
const ARRIVE = statement<
  [platform: string, workspace: string, parent: string, org: string],
  { org: string; former: boolean }
>(
  'chat.arrive_from_workspace',
  `WITH known AS (SELECT org, former FROM chat_workspaces WHERE platform = $1 AND workspace = $2), named AS (
     UPDATE chat_workspaces SET parent = $3 WHERE platform = $1 AND workspace = $2 AND parent IS DISTINCT FROM $3
   ), noted AS (
     INSERT INTO chat_workspaces (platform, workspace, parent, org) SELECT $1, $2, $3, $4
     WHERE NOT EXISTS (SELECT FROM known) ON CONFLICT DO NOTHING
   )
   SELECT org, former FROM known WHERE org <> $4`,
);

// The workspace's own comes first.
const GROUP_HOME = statement<[platform: string, workspace: string, parent: string], { org: string }>(
  'chat.group_home',
  `SELECT org FROM chat_workspaces
   WHERE platform = $1 AND (workspace = $2 OR parent = $3) AND NOT former AND starts_with(org, $1 || ':')
   ORDER BY workspace = $2 DESC, org LIMIT 1`,
);

/** Keeps each workspace's people in the organization that they have played in. */
@Injectable()
export class Workspaces implements OnModuleInit {
  private readonly reportChange: (fields: LogFields) => void;

  constructor(
    private readonly database: Database,
    private readonly moves: Moves,
    private readonly settings: Settings,
    log: Log,
  ) {
    this.reportChange = log.throttled(
      'warn',
      'CHAT_ORGS is not where people have played. Run "breakroom doctor"',
    );
  }

  onModuleInit(): Promise<void> {
    return new OrgMapping(this.settings).refuseToStrand(this.database);
  }

  /**
   * An enterprise's workspaces are one company, even if `CHAT_ORGS` does not name it. Its organization is the one
   * that its people have played in, or else is named after it.
   */
  async inGroup(company: Company): Promise<Company> {
    const { platform, workspace, parent, org } = company;
    if (parent === '' || org !== `${platform}:${workspace}`) return company;
    const [home] = await this.database.run(GROUP_HOME, platform, workspace, parent);
    return { ...company, org: home?.org ?? `${platform}:${parent}` };
  }

  /** A pod that is running may find its mapping outdated: people were moved, or the workspace joined an enterprise. */
  async admit({ platform, workspace, parent, org }: Company, userId: string): Promise<void> {
    const others = await this.database.run(ARRIVE, platform, workspace, parent, org);
    if (others.length === 0) return;
    if (others.some(({ former }) => !former)) {
      this.reportChange({ platform, workspace, org });
      throw new Problem(503, 'unavailable', say('platform.refusal.workspaceMoving'));
    }
    if (
      await this.moves.isShutOutOf(
        others.map((other) => other.org),
        { platform, userId },
      )
    )
      throw deactivated(403);
  }
}
