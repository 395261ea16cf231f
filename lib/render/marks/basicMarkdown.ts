import type { Content, Writer } from '../../model/index.js';
import { commonMark } from './commonMark.js';
import { keepLines } from './keepLines.js';
import { marksWriter } from './marksWriter.js';

/** A word that begins like an address would take the entity in as written, so its dot becomes one too. */
const withoutAngles = (word: string): string =>
  word.includes('<') ? word.replaceAll('<', '&lt;').replace(/(?<=www)\./gi, '&#46;') : word;

/**
 * Writes standard Markdown for a platform that joins lines, and can be trusted only with inline marks, quotes and code.
 * Headings, lists and tables go as lines of text. `defuse` is applied to text and code alike, to break up mentions.
 */
export function basicMarkdownWriter(defuse = (text: string): string => text): Writer<Content> {
  const inText = (text: string): string => (text.includes('<') ? text.replace(/\S+/g, withoutAngles) : text);
  const write = marksWriter({
    ...commonMark({ inText: (text) => inText(defuse(text)), inCode: defuse }),
    quote: 'flat',
    bullets: ['•', '◦'],
  });
  return (document, context) => ({ text: keepLines(write(document, context).text) });
}
