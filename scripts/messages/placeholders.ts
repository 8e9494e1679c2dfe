import { parse, TYPE, type MessageFormatElement } from '@formatjs/icu-messageformat-parser';

export type Kind = 'text' | 'choice' | 'number' | 'time' | 'tag';

export interface Placeholder {
  kind: Kind;
  /** False if it only chooses between wordings. */
  shown: boolean;
  /** The branches of a `select`. */
  choices: Set<string>;
  /** The branches of each `plural`. */
  plurals: string[][];
}

const KINDS: Partial<Record<TYPE, Kind>> = {
  [TYPE.argument]: 'text',
  [TYPE.select]: 'choice',
  [TYPE.number]: 'number',
  [TYPE.plural]: 'number',
  [TYPE.date]: 'time',
  [TYPE.time]: 'time',
  [TYPE.tag]: 'tag',
};

/** Throws if the message is malformed. */
export function placeholdersOf(message: string): Map<string, Placeholder> {
  const found = new Map<string, Placeholder>();
  const visit = (elements: MessageFormatElement[], counted?: Placeholder): void => {
    for (const element of elements) {
      if (element.type === TYPE.pound && counted) counted.shown = true;
      if (element.type === TYPE.pound || element.type === TYPE.literal) continue;
      const kind = KINDS[element.type]!;
      const known = found.get(element.value) ?? { kind, shown: false, choices: new Set(), plurals: [] };
      if (known.kind !== kind) throw new Error(`{${element.value}} is both a ${known.kind} and a ${kind}`);
      found.set(element.value, known);
      if (!('options' in element)) known.shown = true;
      if (element.type === TYPE.tag) visit(element.children, counted);
      if (!('options' in element)) continue;
      const branches = Object.keys(element.options);
      if (element.type === TYPE.select) branches.forEach((branch) => known.choices.add(branch));
      else if (element.pluralType === 'cardinal') known.plurals.push(branches);
      for (const { value } of Object.values(element.options))
        visit(value, element.type === TYPE.plural ? known : undefined);
    }
  };
  visit(parse(message, { shouldParseSkeletons: true }));
  return found;
}
