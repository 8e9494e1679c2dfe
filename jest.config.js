/** A test file's suffix says what it needs beyond Node and a few seconds. */
const NEEDS = ['long', 'hands', 'servers', 'browser', 'release'];

// Jest's own runner loads Nest, TypeORM and the service afresh for every file, which takes longer than most tests
// do. This one loads them once in each worker, so a file must put back whatever it changes in a module.
const project = (displayName, pattern) => ({
  displayName,
  roots: ['<rootDir>/test'],
  testRegex: pattern,
  runner: 'jest-light-runner/child-process',
  setupFiles: ['<rootDir>/test/support/runner/typescript.js'],
  setupFilesAfterEnv: [
    '<rootDir>/test/support/runner/time-limits.js',
    '<rootDir>/test/support/runner/english.ts',
  ],
});

export default {
  maxWorkers: 3,
  testSequencer: './test/support/runner/sequencer.js',
  projects: [
    project('node', `(?<!\\.(${NEEDS.join('|')}))\\.test\\.ts$`),
    ...NEEDS.map((need) => project(need, `\\.${need}\\.test\\.ts$`)),
  ],
};
