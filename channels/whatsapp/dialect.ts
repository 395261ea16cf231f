import { around, defuseFences, WORD_JOINER } from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

/** A joiner disarms a mark as a letter does. The isolates around a formula may too. */
const isWord = (char: string): boolean => /[\p{L}\p{N}\u2060\u2066\u2069]/u.test(char);

/** A mark counts only at the edge of a word, so `snake_case` and `2 * 3` are safe as they are. */
const COULD_OPEN = /(?<![\p{L}\p{N}])[*_~`](?=\S|$)/gu;
const COULD_OPEN_OR_CLOSE = new RegExp(String.raw`${COULD_OPEN.source}|(?<=\S|^)[*_~\x60](?![\p{L}\p{N}])`, 'gu');
/** The marks that close straight after an address, before more that a link could hold. */
const CLOSERS = /^([*_~]+)(?=[^*_~.,:;!?)"])\u200b?/;
/** Closing punctuation and marks after an address, before the text of a language that is written without spaces. */
const BEFORE_UNSPACED_TEXT = /^([.,:;!?)\]"']*(?:[*_~]+(?=[\u200b\p{Po}\p{Pe}]))?)(?=\P{ASCII})\u200b?/u;

/** WhatsApp has no escapes. An invisible character on each side of a mark is the usual way to disarm it. */
function escape(text: string, { lineStart, marked }: TextPosition): string {
  const escaped = text.replace(marked ? COULD_OPEN_OR_CLOSE : COULD_OPEN, (mark) => WORD_JOINER + mark + WORD_JOINER);
  return lineStart && !marked && /^[*>-](?: |$)/.test(escaped) ? WORD_JOINER + escaped : escaped;
}

/** WhatsApp's marks. It has no headings, tables, labelled links or languages. */
export const dialect: MarksDialect = {
  styles: { bold: around('*'), italic: around('_'), strike: around('~') },
  code: (code) => ({
    text: code.includes('`') ? `\`\`\` ${defuseFences(code)} \`\`\`` : `\`${code.trim()}\``,
    unstyled: /[*_~]/.test(code),
  }),
  codeBlock: (code) => `\`\`\`\n${defuseFences(code)}\n\`\`\``,
  escape,
  // Only a space is sure to end a link.
  url: (url, next, marked) => url + next.replace(marked && CLOSERS.test(next) ? CLOSERS : BEFORE_UNSPACED_TEXT, '$1 '),
  autolink: /(\bwww\.[!-_a-~]*[a-zA-Z\d/])/,
  padding: (outside) => (isWord(outside) ? 'outside' : undefined),
  quote: 'flat',
  unquotedCode: true,
  bullets: ['-', '◦'],
};
