export * from './languages.js';
export * from './words.js';
