import { around, defuseFences, keepAsText, markdownLink, ZERO_WIDTH_SPACE } from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

/** Only what could be read as markup, so that `snake_case` and `2 * 3` stay as they are. */
const MARKUP =
  /`|\\(?![a-z\d\s])|(?<! )\*|\*(?! )|(?<![a-z\d])_|_(?![a-z\d])|~(?=~|$)|(?<=^|~)~|\|(?=\||$)|(?<=^|\|)\||(?<=\])\(|\[(?![^[\]]*\])/gi;
/** Mentions, and the other things that Discord draws from `<...>`: channels, commands, emoji and times. */
const LIVE = /@(?=everyone|here)|<(?=[@#]|a?:\w+:\d|t:-?\d|id:|\/[^<>:]{1,100}:\d)/g;

const defuse = (text: string): string => text.replace(LIVE, `$&${ZERO_WIDTH_SPACE}`);

function escape(text: string, { lineStart, marked }: TextPosition): string {
  const escaped = defuse(text.replace(MARKUP, '\\$&'));
  // Inside emphasis, even an asterisk between spaces can end it, and Discord looks for blocks there too.
  const inline = marked ? escaped.replace(/(?<= )\*(?= )/g, '\\*') : escaped;
  return lineStart || (marked && /^[#>-]/.test(inline)) ? keepAsText(inline).replace(/^-#/, '\\-#') : inline;
}

/** Discord's Markdown, which has no tables, rules, images or task lists. */
export const dialect: MarksDialect = {
  styles: { bold: around('**'), italic: around('*'), strike: around('~~') },
  // Discord shows the raw markup of a link whose label looks like an address.
  link: (url, label) => (label.includes('://') ? undefined : markdownLink(url)),
  code: (code) => ({
    text: code.includes('`') ? `\`\` ${code.replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`)} \`\`` : `\`${code}\``,
    unstyled: /\*|~~/.test(code),
  }),
  codeBlock: (code, language) => `\`\`\`${language}\n${defuseFences(code)}\n\`\`\``,
  escape,
  url(url, next) {
    const address = url.replace(/@(?=everyone|here)/g, '%40');
    // The escape that the next character needs would become part of the address.
    return next !== '' && escape(next, { lineStart: false, marked: false }).startsWith('\\') ? `<${address}>` : address;
  },
  quote: 'flat',
  headingLevels: 3,
  numbersLists: true,
  bullets: ['-'],
};
