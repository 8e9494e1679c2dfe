import { basename } from 'node:path';
import DefaultSequencer from '@jest/test-sequencer';

/** Jest starts the largest files first when it has no timings, as in a fresh clone. These are small and slow. */
const SLOWEST = [
  'seeds',
  'simulation',
  'tournaments',
  'journeys',
  'install',
  'wallet-faults',
  'killed-pods',
  'drain',
  'commands',
  'export',
];

const isSlow = ({ path }) => SLOWEST.includes(basename(path).split('.')[0]);

export default class Sequencer extends DefaultSequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
