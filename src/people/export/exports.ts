import { Injectable } from '@nestjs/common';
import { HandHistory } from '../../history/index.js';
import { idsOfPerson, type Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, Database, Problem, ReportLane, statement } from '../../platform/index.js';
import { TableAccess } from '../../tables/index.js';
import { SECTIONS } from './sections.js';

/** Each one plays a person's hands again, on a pod that has games to serve. */
const MAX_AT_ONCE = 4;

// A seat covers the tables that closed before visits were noted.
const GAMES = statement<[memberIds: string[]], { id: string }>(
  'export.games',
  `SELECT id FROM holdem_tables WHERE NOT log_erased AND id IN (
     SELECT coalesce(parent_id, id) FROM holdem_tables WHERE id IN (
       SELECT table_id FROM holdem_visits WHERE member_id = ANY ($1::uuid[]) AND for_chair
       UNION SELECT table_id FROM holdem_seats WHERE member_id = ANY ($1::uuid[])))
   ORDER BY created_at, id`,
);

/** All that is stored about one person, as a JSON document that is sent as it is made. */
@Injectable()
export class Exports {
  private readonly askers = new Set<string>();

  constructor(
    private readonly db: Database,
    private readonly lane: ReportLane,
    private readonly access: TableAccess,
    private readonly history: HandHistory,
    private readonly clock: Clock,
  ) {}

  /** `send` gets the text. Only the person's own copy has their cards, limits and figures. */
  async run(
    asker: Member,
    person: Member,
    wanted: AbortSignal,
    send: (text: AsyncIterable<string>) => Promise<void>,
  ): Promise<void> {
    if (this.askers.has(asker.id) || this.askers.size >= MAX_AT_ONCE) {
      const detail = say('problem.exportUnderWay');
      throw new Problem(429, 'export_under_way', detail, { retryAfterSeconds: 5 });
    }
    this.askers.add(asker.id);
    try {
      await send(this.document(person, asker.id === person.id, wanted));
    } finally {
      this.askers.delete(asker.id);
    }
  }

  private async *document(person: Member, isOwn: boolean, wanted: AbortSignal): AsyncGenerator<string> {
    const ids = await idsOfPerson(this.db, person.id);
    const withheld = isOwn
      ? []
      : [...SECTIONS.filter(({ isPrivate }) => isPrivate).map(({ name }) => name), 'hands'];
    const exportedAt = new Date(this.clock.nowMs());
    yield JSON.stringify({ memberId: person.id, exportedAt, withheld }).slice(0, -1);
    for (const { name, rows } of SECTIONS.filter((each) => !withheld.includes(each.name)))
      yield* list(
        name,
        (await this.lane.read(wanted, rows, ids, isOwn ? null : person.org)).map(inCamelCase),
      );
    if (isOwn) yield* list('hands', this.hands(person, await this.lane.read(wanted, GAMES, ids), wanted));
    yield '\n}\n';
  }

  /** From the same view as any other download of hands, so it has no card that they did not see. */
  private async *hands(
    person: Member,
    games: readonly { id: string }[],
    wanted: AbortSignal,
  ): AsyncGenerator<object> {
    for (const { id: tableId } of games) {
      if (!(await this.access.find(person, tableId))) continue;
      for await (const phh of await this.history.phhs(person, tableId, 'own', wanted)) yield { tableId, phh };
    }
  }
}

/** One more member of the document, with a row on each line. */
async function* list(name: string, rows: Iterable<object> | AsyncIterable<object>): AsyncGenerator<string> {
  let separator = '';
  yield `,\n"${name}": [`;
  for await (const row of rows) {
    yield `${separator}\n  ${JSON.stringify(row)}`;
    separator = ',';
  }
  yield ']';
}

function inCamelCase(row: Record<string, unknown>): object {
  const rename = (column: string): string =>
    column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(row).map(([column, value]) => [rename(column), value]));
}
