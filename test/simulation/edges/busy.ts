import type { INestApplicationContext } from '@nestjs/common';
import { CommitStore, type Change } from '../../../src/tables/writing/commit-store.js';
import type { Chance } from '../world/chance.js';

const NO_TABLE = '00000000-0000-4000-8000-000000000000';

/** Has a pod write as it does when it has many more tables than are simulated. */
export function keepBusy(app: INestApplicationContext, chance: Chance) {
  const batcher = app.get(CommitStore)['batcher'];
  const sound = batcher['send'];
  // Every lane is taken, and the timer is late enough for two slow tables to meet.
  const limits = { lanes: 0, maxSize: 2, maxWaitMs: chance.pick([100, 250]) };
  // They seldom do, and a commit that is alone would go by the statement for one table.
  const send: typeof sound = async (changes) => {
    if (changes.length > 1) return sound(changes);
    const [own] = changes;
    const batch = chance.pick([[own], [own, strangerTo(own)], [strangerTo(own), own]]);
    return [(await sound(batch))[batch.indexOf(own)]];
  };
  Object.assign(batcher, { limits, send });
}

/** The commit of a table that is not simulated. It has no row, and changes no stack. */
function strangerTo({ commit }: Change): Change {
  const json = { ...commit.json, table: '{}', events: '[]' };
  return { before: commit.table, commit: { ...commit, id: NO_TABLE, json } };
}
