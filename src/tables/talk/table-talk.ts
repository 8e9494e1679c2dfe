import { Injectable } from '@nestjs/common';
import { playerOf } from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, invalidField, Settings } from '../../platform/index.js';
import type { Refused } from '../../protocol/index.js';
import { refusedIfUnseen, TableAccess, tableNotFound } from '../access/table-access.js';
import { worded } from '../writing/refusal-problem.js';
import { TableWriter, type Plan, type WriteOptions } from '../writing/table-writer.js';
import { Gatherings } from './gatherings.js';
import { TalkStore, type Remark, type Standing } from './talk-store.js';

type Objection = Pick<Refused, 'code' | 'wording'>;

/** `echo` repeats an earlier remark of the same gathering, and `heard` one that has been committed. */
type Verdict = 'say' | 'echo' | 'heard' | 'unseen' | Objection;

const MAX_LINES = 5;
const WINDOW_SECONDS = 10;

const EMPTY = invalidField('text', say('refusal.field.empty'));
const MUTED = { code: 'muted', wording: say('refusal.talk.muted') };
const ONLY_LOOKING = { code: 'not_invited', wording: say('refusal.talk.onlyLooking') };
const TOO_FAST = {
  code: 'talking_too_fast',
  wording: say('refusal.talk.tooFast', { lines: MAX_LINES, seconds: WINDOW_SECONDS }),
};

/** A speaker has used up their lines at another table since they were counted. */
class Overtaken extends Error {}

/** Makes one line that cannot reorder the text around it. Joiners stay, since emoji and several scripts need them. */
function cleaned(text: string): string {
  return text
    .replace(/\s/gu, ' ')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, '')
    .replace(/ +/g, ' ')
    .trim();
}

/** Whoever may see a table may talk at it, unless they are muted. */
@Injectable()
export class TableTalk {
  private readonly gatherings = new Gatherings((tableId, remarks: Remark[]) => this.commit(tableId, remarks));

  constructor(
    private readonly access: TableAccess,
    private readonly writer: TableWriter,
    private readonly store: TalkStore,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  /** Answers with the refusal, or null once the line is committed. The same words since `seq` are a repeat. */
  async say(member: Member, tableId: string, words: string, seq?: number): Promise<Refused | null> {
    const remark = { org: member.org, memberId: member.id, text: cleaned(words), afterSeq: seq };
    if (remark.text === '') return refused(tableId, null, EMPTY);
    return refusedIfUnseen(tableId, async () => {
      const invited = await this.access.find(member, tableId);
      const { table } = invited ?? (await this.access.requireToWatch(member, tableId));
      if (!invited) return refused(tableId, table.seq, ONLY_LOOKING);
      // The rules ask who makes an announcement, so it has a commit to itself.
      if (table.field) return (await this.commit(tableId, [remark]))[0] ?? null;
      // A connection's frames are handled in order, so a player's move may be waiting behind their line.
      return this.gatherings.add(tableId, remark, playerOf(table, member.id) !== undefined);
    });
  }

  /** Says in one commit all that may be said, and answers each remark. */
  private async commit(tableId: string, remarks: Remark[]): Promise<(Refused | null)[]> {
    let verdicts: Verdict[] = [];
    const toSay = (): Remark[] => remarks.filter((_, index) => verdicts[index] === 'say');
    const sinceMs = (): number => this.clock.nowMs() - WINDOW_SECONDS * 1000;
    // Judged inside the plan, so that the sequence guard makes it hold across connections and pods.
    const plan: Plan = async () => {
      const standings = await this.store.standings(tableId, remarks, sinceMs());
      verdicts = judge(remarks, standings, this.settings.rateLimits ? MAX_LINES : Infinity);
      const [memberId, ...others] = toSay().map((remark) => remark.memberId);
      return memberId === undefined ? null : { type: 'say', memberId, ...(others.length > 0 && { others }) };
    };
    const alongside: WriteOptions['alongside'] = async (tx, commit) => {
      await this.store.add(tx, commit, toSay());
      const speakers = toSay().map(({ memberId }) => memberId);
      if (this.settings.rateLimits && (await this.store.saidMore(tx, speakers, sinceMs(), MAX_LINES)))
        throw new Overtaken();
    };
    const outcome = await this.writer.write(tableId, plan, { alongside }).catch((error: unknown) => {
      if (!(error instanceof Overtaken)) throw error;
    });
    if (!outcome) return this.commit(tableId, remarks);
    return verdicts.map((verdict) => {
      if (verdict === 'heard') return null;
      if (verdict === 'unseen') return refused(tableId, null, tableNotFound());
      const ofRules = outcome.ok ? null : outcome.refusal && worded(outcome.refusal);
      const objection = typeof verdict === 'string' ? ofRules : verdict;
      return objection && refused(tableId, outcome.table.seq, objection);
    });
  }
}

function judge(remarks: Remark[], standings: Standing[], maxLines: number): Verdict[] {
  const accepted = new Map<string, string[]>();
  return remarks.map(({ memberId, text, afterSeq }, index) => {
    const standing = standings[index];
    const earlier = accepted.get(memberId) ?? [];
    if (!standing?.maySee) return 'unseen';
    if (standing.isRepeat) return 'heard';
    if (afterSeq !== undefined && earlier.includes(text)) return 'echo';
    if (standing.isMuted) return MUTED;
    if (standing.recentLines + earlier.length >= maxLines) return TOO_FAST;
    accepted.set(memberId, [...earlier, text]);
    return 'say';
  });
}

function refused(tableId: string, seq: number | null, { code, wording }: Objection): Refused {
  return { tableId, seq, code, wording };
}
