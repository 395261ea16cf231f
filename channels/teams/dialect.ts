import { commonMark } from '../../lib/render/index.js';

/** A word that begins like an address would take the entity in as written, so its dot becomes one too. */
const withoutAngles = (word: string): string =>
  word.includes('<') ? word.replaceAll('<', '&lt;').replace(/(?<=www)\./gi, '&#46;') : word;

/** Teams' `markdown` has no headings or tables, and no lists on phones, so all of those are written as lines of text. */
export const dialect = {
  ...commonMark({ inText: (text) => (text.includes('<') ? text.replace(/\S+/g, withoutAngles) : text) }),
  quote: 'flat',
  bullets: ['•', '◦'],
} as const;
