import { showsCards } from './checks/loss.js';
import type { Cluster } from './cluster.js';
import type { Dependency, World } from './world/world.js';

/** The heartbeat takes three silent seconds for an outage, and a beat may be on its way for a while. */
const LONG_OUTAGE_MS = 4_000;

/** Tables close as the storm ends, and their last hands and cash-outs take about this much longer. */
const LAST_HANDS_MS = 3_000;

/**
 * Brings faults until `untilMs`. Each seed has its own mix, and leaves some kinds out, since a run in which
 * everything fails gets nowhere.
 */
export function storm(cluster: Cluster, untilMs: number, { rewindOdds = 0.3 } = {}) {
  const { world } = cluster;
  const { chance, scheduler } = world;
  const leftMs = untilMs - scheduler.nowMs;
  world.faultRates = {
    database: chance.pick([0, 0.003, 0.01, 0.02]),
    wallet: chance.pick([0, 0.15, 0.4]),
    redis: chance.pick([0, 0.05, 0.3]),
    slow: chance.pick([0, 0.01, 0.05]),
  };
  world.note(`the storm begins: ${JSON.stringify(world.faultRates)}`);

  /** One that outlasts a short storm by far only has everyone wait. */
  const lasting = (longestMs: number) =>
    chance.integer(200, leftMs >= 6_000 || chance.odds(0.15) ? longestMs : 2_000);
  const blows = {
    crash() {
      const pod = chance.pick([...cluster.pods]);
      world.fault('pod crashes', `(${pod.name})`);
      cluster.crash(pod);
    },
    blackout() {
      world.fault('every pod crashes');
      for (const pod of [...cluster.pods]) cluster.crash(pod);
    },
    pause() {
      const pod = chance.pick([...cluster.pods]);
      if (pod.state !== 'running') return;
      const forMs = lasting(12_000);
      world.fault('pod is paused', `(${pod.name}) for ${Math.round(forMs)} ms`);
      pod.state = 'paused';
      world.noteAway(pod, forMs);
      scheduler.after(forMs, null, () => pod.state === 'paused' && scheduler.resume(pod));
    },
    outage: () => takeDown(world, chance.pick(['database', 'wallet', 'redis']), lasting(7_000)),
    failover() {
      const forked = chance.odds(0.7);
      world.fault(forked ? 'database fails over and loses nothing' : 'database restarts');
      cluster.postgres.becomeAnotherServer({ forked });
      aftermath();
    },
  };
  /** Behind a proxy, a pod may meet the new database with its very next statement. */
  const aftermath = () => {
    if (chance.odds(0.5)) takeDown(world, 'database', chance.integer(100, 2_000));
    if (chance.odds(0.2)) blows[chance.pick(['crash', 'blackout'] as const)]();
  };
  for (let blow = chance.integer(0, 3); blow > 0; blow--) {
    const strike = blows[chance.weighted({ crash: 5, blackout: 1, pause: 4, outage: 8, failover: 2 })];
    scheduler.after(chance.between(0, leftMs), null, strike);
  }

  // Blind blows seldom meet the moments at which most is at stake, so some wait for those.
  const inATurn = (fromMs: number, strike: () => void) =>
    scheduler.after(fromMs, null, () => when(world, () => isSomeonesTurn(cluster), untilMs, strike));
  if (chance.odds(0.1)) {
    inATurn(chance.between(0, leftMs), () => {
      if (isSomeonesTurn(cluster)) takeDown(world, 'database', LONG_OUTAGE_MS + chance.integer(0, 500));
    });
  }
  /** The database comes back to this moment just after the tally has risen. */
  const losing = (tally: (cluster: Cluster) => number, alongside?: () => void) => () => {
    const [goBack, before] = [fallBehind(cluster, aftermath), tally(cluster)];
    when(
      world,
      () => tally(cluster) > before,
      untilMs + LAST_HANDS_MS,
      () => {
        goBack();
        alongside?.();
      },
    );
  };
  /** A table's cash-outs are sent together, and this leaves some of them unpaid. */
  const cutOffWallet = () => takeDown(world, 'wallet', chance.integer(20, 200));
  const rewinds = {
    blind() {
      const lagMs = chance.between(0, chance.pick([300, 1_500, leftMs]));
      // Tables close near the end of the storm, so that is where a cash-out can be lost.
      const fromMs = chance.odds(0.4) ? leftMs - lagMs : chance.between(0, leftMs - lagMs);
      scheduler.after(fromMs, null, () => scheduler.after(lagMs, null, fallBehind(cluster, aftermath)));
    },
    overSeenCards: () => inATurn(chance.between(0, leftMs / 2), losing(dealsSeen)),
    overACashOut: () => inATurn(chance.between(leftMs / 2, leftMs - 500), losing(cashOutsPaid, cutOffWallet)),
  };
  if (chance.odds(rewindOdds)) rewinds[chance.weighted({ blind: 2, overSeenCards: 1, overACashOut: 1 })]();
  scheduler.after(leftMs, null, () => {
    world.faultRates = { database: 0, wallet: 0, redis: 0, slow: 0 };
    world.note('the storm is over');
  });
}

const isSomeonesTurn = ({ record }: Cluster) => record.newest.some(({ table }) => table.hand?.turn);

const dealsSeen = ({ record }: Cluster) =>
  [...record.commits.values()].flat().filter((commit) => commit.wasShown && showsCards(commit)).length;

const cashOutsPaid = ({ wallet }: Cluster) =>
  wallet.transfers.filter(({ direction }) => direction === 'credit').length;

/** Acts soon after the moment has come, or at `latestMs` if it does not. */
function when(world: World, hasCome: () => boolean, latestMs: number, act: () => void) {
  const { scheduler, chance } = world;
  if (hasCome() || scheduler.nowMs >= latestMs) act();
  else scheduler.after(chance.between(1, 4), null, () => when(world, hasCome, latestMs, act));
}

function takeDown(world: World, dependency: Dependency, forMs: number) {
  if (world.down.has(dependency)) return;
  world.fault(`${dependency} is down`, `for ${forMs} ms`);
  world.down.add(dependency);
  world.noteAway(dependency, forMs);
  if (dependency === 'database' && forMs >= LONG_OUTAGE_MS) {
    world.longOutages.push({ fromMs: world.nowMs, untilMs: world.nowMs + forMs });
  }
  world.scheduler.after(forMs, null, () => {
    world.note(`${dependency} is back`);
    world.down.delete(dependency);
  });
}

/** Gives the function that takes the database back to this moment. The wallet, Redis and the pods do not. */
function fallBehind({ world, postgres, record }: Cluster, afterwards: () => void) {
  world.note('the database will come back to this moment');
  const dump = postgres.dump();
  const goBack = record.bookmark();
  return () => {
    const isReplica = world.chance.odds(0.7);
    world.fault(isReplica ? 'replica that is behind is promoted' : 'old dump is loaded');
    postgres.load(dump);
    if (isReplica) postgres.becomeAnotherServer({ forked: true });
    goBack();
    afterwards();
  };
}
