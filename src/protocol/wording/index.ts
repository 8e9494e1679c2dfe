// Poker's words for one reader, shared by the pages and the server. Nothing here loads zod.
export * from './books.js';
export * from './chat.js';
export * from './hands.js';
export * from './names.js';
export * from './play.js';
export * from './refused.js';
export * from './terms.js';
