export * from './games.js';
export * from './locales.js';
export * from './results.js';
export * from './terms.js';
