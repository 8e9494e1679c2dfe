// A second way into the platform, for the commands that must start without loading Nest.
export { VERSION } from './package.js';
export { onMessage } from './socket-messages.js';
export { codeOf, reasonOf, UsageError } from './usage-error.js';
export { nestsTooDeeply } from '../json-depth.js';
export { DatabaseUnavailable } from '../database/errors.js';
