const CHARACTERS: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#39;': "'",
  '&nbsp;': ' ',
};

/** Where the bot is spoken to without a slash command, people may type the word from habit. */
export function withoutCommandWord(text: string): string {
  return text.replace(/^\s*[/／・]?\s*(?:poker|ｐｏｋｅｒ)(?![\p{L}\p{N}])/iu, '');
}

/** What someone typed, from the escaped form in which Slack and Teams send it. */
export function unescaped(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => CHARACTERS[entity] ?? entity);
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** For a platform that reads tags, or markup of that shape. */
export function escaped(text: string): string {
  return text.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}
