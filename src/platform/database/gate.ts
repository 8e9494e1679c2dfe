import { AsyncLocalStorage } from 'node:async_hooks';
import { Injectable } from '@nestjs/common';
import { say } from '../../language/index.js';
import { DatabaseUnavailable } from './errors.js';
import { statement, type Queryable } from './statement.js';

/** What the pods made of a database that was restarted, replaced or loaded anew. */
export interface Inquest {
  /** Commits to tables were lost, or may have been. */
  readonly lost: boolean;
  /** Every pod that was playing has been heard, itself or through its notes in Redis. */
  readonly witnessed: boolean;
  /** The last moment of play that the database knows of. */
  readonly since: Date;
}

/** Null in an app that does not watch for rewinds, such as a command. */
export type Pass = string | null;

export const ON_HOLD = say('problem.onHold');

export class PlayOnHold extends DatabaseUnavailable {
  constructor() {
    super('play is on hold until the pods know that it has lost nothing');
  }
}

/**
 * An SQL condition for a write that must not be made on a database that has gone back in time. It is true, or it
 * fails the statement with `DatabaseUnavailable`. The parameter takes `Gate.pass()`.
 */
export function passHolds(parameter: string): string {
  return `(SELECT holdem_check_pass(${parameter}::uuid))`;
}

const CHECK_PASS = statement<[pass: Pass]>('platform.check_pass', `SELECT ${passHolds('$1')}`);

/** Holds this pod's pass, and is shut while it is in doubt whether the database has gone back in time. */
@Injectable()
export class Gate {
  /** Tells this installation from others, and is in its backups too. It is set as a pod boots. */
  deployment = '';
  private held: Pass | undefined = null;
  private readonly menderPass = new AsyncLocalStorage<string>();
  private readonly doubtSteps: (() => Promise<void>)[] = [];
  private readonly mendSteps: ((inquest: Inquest) => Promise<void>)[] = [];
  private readonly changeListeners: (() => void)[] = [];
  private readonly rewindListeners: (() => void)[] = [];

  get isShut(): boolean {
    return this.held === undefined;
  }

  /** Throws `PlayOnHold` while the gate is shut, except to the work of mending. */
  pass(): Pass {
    const pass = this.held === undefined ? this.menderPass.getStore() : this.held;
    if (pass === undefined) throw new PlayOnHold();
    return pass;
  }

  /** `passHolds`, for all that a transaction writes. */
  async check(tx: Queryable): Promise<void> {
    const pass = this.pass();
    if (pass !== null) await tx.run(CHECK_PASS, pass);
  }

  /** Every pod takes this step while its gate is shut, before it says what it knows. It may be repeated. */
  onDoubt(step: () => Promise<void>): void {
    this.doubtSteps.push(step);
  }

  /** One pod takes this step before play resumes, whether or not a commit was lost. It may be repeated. */
  onMend(step: (inquest: Inquest) => Promise<void>): void {
    this.mendSteps.push(step);
  }

  /** The gate has been shut or opened. */
  onChange(listener: () => void): void {
    this.changeListeners.push(listener);
  }

  /** A recovery is over, and the gate is about to open. What this pod has cached or shown may never have been. */
  onRewind(listener: () => void): void {
    this.rewindListeners.push(listener);
  }

  shut(): void {
    if (!this.isShut) this.change(undefined);
  }

  open(pass: string, { rewound }: { rewound: boolean }): void {
    if (rewound) for (const listener of this.rewindListeners) listener();
    this.change(pass);
  }

  async doubt(): Promise<void> {
    for (const step of this.doubtSteps) await step();
  }

  /** Takes the steps of mending and then does `work`. They alone may write, under `pass`. */
  async mend<Result>(pass: string, inquest: Inquest, work: () => Promise<Result>): Promise<Result> {
    try {
      return await this.menderPass.run(pass, async () => {
        for (const step of this.mendSteps) await step(inquest);
        return work();
      });
    } finally {
      // While it is enabled, it slows every promise.
      this.menderPass.disable();
    }
  }

  private change(held: string | undefined): void {
    this.held = held;
    for (const listener of this.changeListeners) listener();
  }
}
