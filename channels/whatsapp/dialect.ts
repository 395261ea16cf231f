import { around, defuseFences } from '../../lib/render/dialect.js';
import type { Dialect, Place } from '../../lib/render/dialect.js';

const WORD_JOINER = '\u2060';
const isWord = (char: string): boolean => /[\p{L}\p{N}]/u.test(char);

/** A mark counts only at the edge of a word, so `snake_case` and `2 * 3` are safe as they are. */
const COULD_OPEN = /(?<![\p{L}\p{N}])[*_~`](?=\S|$)/gu;
const COULD_CLOSE = /(?<=\S|^)[*_~`](?![\p{L}\p{N}])/gu;

/** WhatsApp has no escapes. An invisible character on each side of a mark is the usual way to disarm it. */
function escape(text: string, { lineStart, marked }: Place): string {
  const disarm = (mark: string): string => WORD_JOINER + mark + WORD_JOINER;
  const escaped = text.replace(
    marked ? new RegExp(`${COULD_OPEN.source}|${COULD_CLOSE.source}`, 'gu') : COULD_OPEN,
    disarm,
  );
  return lineStart && /^[*>] /.test(escaped) ? WORD_JOINER + escaped : escaped;
}

/** WhatsApp's marks. It has no headings, tables, labelled links or languages. */
export const dialect: Dialect = {
  styles: { bold: around('*'), italic: around('_'), strike: around('~') },
  code: (code) => ({ text: code.includes('`') ? `\`\`\` ${defuseFences(code)} \`\`\`` : `\`${code.trim()}\`` }),
  codeBlock: (code) => ({ text: `\`\`\`\n${defuseFences(code)}\n\`\`\`` }),
  escape,
  padding: (outside) => (isWord(outside) ? 'outside' : undefined),
  bullets: ['-', '◦'],
};
