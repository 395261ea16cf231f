import { around, defuseFences, keepAsText, markdownLink, ZERO_WIDTH_SPACE } from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

/** The characters that could be read as markup anywhere in a line. The `*` of `2 * 3` is not one. */
const MARKUP =
  /`|\\(?![a-z\d\s])|(?<! )\*|\*(?! )|~(?=~|$)|(?<=^|~)~|\|(?=\||$)|(?<=^|\|)\||(?<=\])\(|\[(?![^[\]]*\])/gi;
/** Even within a word an underscore opens emphasis, which one in later code would close. A custom emoji's is safe. */
const UNDERSCORE = /(<a?:\w{2,32}:\d+>)|_/g;
/** What begins like an address is read as one, with any escapes in it. */
const FALSE_ADDRESS = /(?<=https?):(?=\/\/[^\s\\:]*\\)/g;
/** Mentions and commands. Channel links, times and custom emoji notify nobody, and are left to work. */
const LIVE = /@(?=everyone|here)|<(?=@|\/[^<>:]{1,100}:\d)/g;
/** Discord shows the raw markup of a link whose label holds an address, an emoji or one of its `<...>` forms. */
const REFUSED_IN_A_LABEL = /:\/\/|[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]|<[^<>]*\d>/u;
/** A label has no escapes, so it cannot hold what would need one. */
const MARKUP_IN_A_LABEL = /[`*[\]]|~~|\|\||\\(?![a-z\d\s])|_(?![a-z\d])|^(?:#+|>+|-#?) /i;
/** An address takes in all that touches it, but for closing punctuation and marks. */
const ENDS_AN_ADDRESS = /^[.,:;"')\]*~]*$/;

const defuse = (text: string): string => text.replace(LIVE, `$&${ZERO_WIDTH_SPACE}`);

const isLabel = (label: string): boolean =>
  !REFUSED_IN_A_LABEL.test(label) && !MARKUP_IN_A_LABEL.test(label.replace(/\[([^[\]]*)\](?!\()/g, '($1)'));

function escape(text: string, { lineStart, marked, inLink }: TextPosition): string {
  if (inLink) return defuse(text);
  const escaped = defuse(text)
    .replace(MARKUP, '\\$&')
    .replace(UNDERSCORE, (_, emoji?: string) => emoji ?? '\\_')
    .replace(FALSE_ADDRESS, '\\:');
  // Inside emphasis, even an asterisk between spaces can end it, and Discord looks for blocks there too.
  const inline = marked ? escaped.replace(/(?<= )\*(?= )/g, '\\*') : escaped;
  return lineStart || (marked && /^[#>-]/.test(inline)) ? keepAsText(inline).replace(/^-#/, '\\-#') : inline;
}

/** Discord's Markdown, which has no tables, rules, images or task lists. */
export const dialect: MarksDialect = {
  styles: { bold: around('**'), italic: around('*'), strike: around('~~') },
  link: (url, label) => (isLabel(label) ? markdownLink(url) : undefined),
  code: (code) => ({
    text: code.includes('`') ? `\`\` ${code.replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`)} \`\`` : `\`${code}\``,
    unstyled: /\*|~~/.test(code),
  }),
  codeBlock: (code, language) => `\`\`\`${language}\n${defuseFences(code)}\n\`\`\``,
  escape,
  url(url, next) {
    const address = url.replace(/@(?=everyone|here)/g, '%40');
    return (ENDS_AN_ADDRESS.test(next) ? address : `<${address}>`) + next;
  },
  quote: 'flat',
  headingLevels: 3,
  numbersLists: true,
  bullets: ['-'],
};
