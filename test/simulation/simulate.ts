import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import type { Report } from './command.js';
import type { Rule } from './world/world.js';

const SCRIPT = fileURLToPath(new URL('run.js', import.meta.url));

/** The rarest bug shows in one seed of a few dozen, and a search that finds nothing must still end soon. */
const SEEDS_FOR_A_PLANT = 300;
const PLANTS_WITHIN_MS = 600_000;

export type Outcome = Awaited<ReturnType<typeof simulate>>;

/** Runs `npm run simulate`. `told` is what it printed of failures and traces. */
export const simulate = (...args: string[]) => run(args);

/** After `timeout` it is killed, and its status is null. */
async function run(args: string[], timeout?: number) {
  const child = spawn(process.execPath, ['--max-semi-space-size=64', SCRIPT, ...args, '--json'], { timeout });
  const [json, told, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const reports: Report[] = json
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { status, told, reports };
}

/** Runs the seeds from 1 to `count`. A soak shares them between the cores; in CI, other files have those. */
export async function simulateSeeds(count: number, ...flags: string[]) {
  const share = Math.ceil(count / (process.env.SOAK ? availableParallelism() : 1));
  const firsts = Array.from({ length: Math.ceil(count / share) }, (_, index) => index * share + 1);
  const outcomes = await Promise.all(
    firsts.map((first) => simulate(`${first}-${Math.min(count, first + share - 1)}`, ...flags)),
  );
  const reports = outcomes.flatMap((outcome) => outcome.reports);
  return {
    told: outcomes.map(({ told }) => told).join(''),
    passed: reports.flatMap(({ runs }) => runs).filter(({ failure }) => !failure).length,
    missing: (paths: string[]) => paths.filter((path) => !reports.some(({ counts }) => counts[path])),
  };
}

export type Seeds = Awaited<ReturnType<typeof simulateSeeds>>;

/** Declares a test for each bug, given as its name and the rule that it must be found to break. */
export function findsPlants(rules: Record<string, Rule>, ...flags: string[]) {
  let outcome: Outcome;
  beforeAll(async () => {
    outcome = await run(
      [`1-${SEEDS_FOR_A_PLANT}`, ...flags, '--plant', ...Object.keys(rules)],
      PLANTS_WITHIN_MS,
    );
    if (outcome.status === 2) throw new Error(outcome.told);
  }, PLANTS_WITHIN_MS + 30_000);

  test.each(Object.entries(rules))('%s is found to break "%s", with a seed and a trace', (plant, rule) => {
    const report = outcome.reports.find((each) => each.plant === plant);
    if (!report)
      throw new Error(`The search ended, or ran out of time, first:\n${outcome.told.slice(-2_000)}`);
    const { seed, failure } = report.runs.at(-1)!;
    expect(failure?.rule).toBe(rule);
    expect(outcome.status).toBe(1);
    expect(outcome.told).toMatch(new RegExp(`\\d\\.\\d{3} .+\\nSeed ${seed} breaks "${rule}"`));
    expect(outcome.told).toContain(`npm run simulate -- ${seed} --trace --plant ${plant}`);
  });
}
