export * from './languages.js';
export { PSEUDO_FORMATS } from './pseudo.js';
export * from './words.js';
