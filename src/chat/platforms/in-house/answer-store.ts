import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { say, verbatim, type Words } from '../../../language/index.js';
import { Clock, Database, Problem, statement, type ToldProblem } from '../../../platform/index.js';
import type { PrivateReply } from '../../../protocol/index.js';
import { IN_HOUSE } from './settings.js';

/** A reply is kept before its links are given addresses, so nothing here signs anyone in. */
type Answer = { reply: PrivateReply | null } | { refusal: ToldProblem };

/** A command that has no answer after this long died with its pod. */
const ABANDONED_MS = 15_000;
const POLL_MS = 100;
const MAX_POLLS = 50;

const BEGIN = statement<[key: string, now: Date, abandonedBefore: Date], object>(
  'chat.begin_answer',
  `INSERT INTO chat_requests AS request (platform, request_id, at) VALUES ('${IN_HOUSE}', $1, $2)
   ON CONFLICT (platform, request_id) DO UPDATE SET at = $2 WHERE request.answer IS NULL AND request.at < $3
   RETURNING platform`,
);

const FIND = statement<[key: string], { answer: Answer | null }>(
  'chat.find_answer',
  `SELECT answer FROM chat_requests WHERE platform = '${IN_HOUSE}' AND request_id = $1`,
);

const KEEP = statement<[key: string, answer: Answer]>(
  'chat.keep_answer',
  `UPDATE chat_requests SET answer = $2 WHERE platform = '${IN_HOUSE}' AND request_id = $1`,
);

const GIVE_UP = statement<[key: string]>(
  'chat.give_up_answer',
  `DELETE FROM chat_requests WHERE platform = '${IN_HOUSE}' AND request_id = $1 AND answer IS NULL`,
);

/** A chat sends a command again because it missed the answer, so a repeat is given the first one's. */
@Injectable()
export class AnswerStore {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** `request` is everything that is the same in a repeat. */
  async once(
    request: unknown,
    t: Words,
    carryOut: () => Promise<PrivateReply | null>,
  ): Promise<PrivateReply | null> {
    const key = `answer ${createHash('sha256').update(JSON.stringify(request)).digest('base64url')}`;
    for (let polls = 0; polls < MAX_POLLS; polls++) {
      const nowMs = this.clock.nowMs();
      const begun = await this.database.run(BEGIN, key, new Date(nowMs), new Date(nowMs - ABANDONED_MS));
      if (begun.length > 0) return this.keep(key, t, carryOut);
      const answer = (await this.database.run(FIND, key))[0]?.answer;
      if (answer && 'reply' in answer) return answer.reply;
      if (answer) {
        const { status, code, detail, extra } = answer.refusal;
        throw new Problem(status, code, verbatim(detail), extra);
      }
      await sleep(POLL_MS);
    }
    throw new Problem(503, 'unavailable', say('platform.inHouse.stillWorking'));
  }

  private async keep(
    key: string,
    t: Words,
    carryOut: () => Promise<PrivateReply | null>,
  ): Promise<PrivateReply | null> {
    const reply = await carryOut().catch(async (error: unknown) => {
      if (error instanceof Problem && error.status < 500 && error.status !== 429) {
        await this.database.run(KEEP, key, { refusal: error.toldIn(t) });
      } else {
        await this.database.run(GIVE_UP, key);
      }
      throw error;
    });
    await this.database.run(KEEP, key, { reply });
    return reply;
  }
}
