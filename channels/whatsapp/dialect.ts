import { around, defuseFences, WORD_JOINER, ZERO_WIDTH_SPACE } from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

const isWord = (char: string): boolean => /[\p{L}\p{N}]/u.test(char);

/** A mark counts only at the edge of a word, so `snake_case` and `2 * 3` are safe as they are. */
const COULD_OPEN = /(?<![\p{L}\p{N}])[*_~`](?=\S|$)/gu;
const COULD_OPEN_OR_CLOSE = new RegExp(String.raw`${COULD_OPEN.source}|(?<=\S|^)[*_~\x60](?![\p{L}\p{N}])`, 'gu');

/** WhatsApp has no escapes. An invisible character on each side of a mark is the usual way to disarm it. */
function escape(text: string, { lineStart, marked }: TextPosition): string {
  const disarmed = `${WORD_JOINER}$&${WORD_JOINER}`;
  if (marked) return text.replace(COULD_OPEN_OR_CLOSE, disarmed);
  const escaped = text.replace(COULD_OPEN, disarmed).replace(/^(?=[*>-] )/, lineStart ? WORD_JOINER : '');
  // A joiner would also disarm a real mark just before or after this text, so a space of no width parts them.
  return escaped.replace(/^(?=\u2060)|(?<=\u2060)$/g, ZERO_WIDTH_SPACE);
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
  padding: (outside) => (isWord(outside) ? 'outside' : undefined),
  quote: 'flat',
  bullets: ['-', '◦'],
};
