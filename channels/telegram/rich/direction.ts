import type { Content } from '../../../lib/transport/index.js';

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const ADDRESS = /https?:\/\/\S+/g;

/**
 * Whether most of a message's prose is written from right to left. Its first letter would not tell, since a Hebrew answer
 * may well begin with `Python`. Code and addresses do not count.
 */
export function isRightToLeft({ text, entities = [] }: Content): boolean {
  if (!RIGHT_TO_LEFT.test(text)) return false;
  let prose = '';
  let from = 0;
  for (const { offset, length } of entities.filter(({ type }) => type === 'code' || type === 'pre')) {
    prose += `${text.slice(from, offset)} `;
    from = offset + length;
  }
  const letters = (prose + text.slice(from)).replace(ADDRESS, '').match(/\p{L}/gu) ?? [];
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length;
}
