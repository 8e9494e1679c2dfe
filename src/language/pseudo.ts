import { TYPE, type MessageFormatElement } from '@formatjs/icu-messageformat-parser';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'áƀçďéƒğĥíĵķļɱñóþɋřšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĻṀÑÓÞɊŘŠŢÚṼŴẊÝŽ';

/** Greek has English's plurals, and its dates and lists hold no plain Latin letter either. */
export const PSEUDO_FORMATS = 'el';

/** Changes a message's own letters, and leaves its values alone. */
export function accent(elements: MessageFormatElement[]): void {
  for (const element of elements) {
    if (element.type === TYPE.literal)
      element.value = element.value.replace(/[a-z]/gi, (letter) => ACCENTED.charAt(PLAIN.indexOf(letter)));
    else if (element.type === TYPE.tag) accent(element.children);
    else if ('options' in element) for (const { value } of Object.values(element.options)) accent(value);
  }
}
