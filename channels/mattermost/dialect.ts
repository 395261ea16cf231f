// Three parsers read a post: the web app's, the mobile app's, and the server's, which finds the mentions.
import {
  characterReference as reference,
  commonMark,
  endsAddress,
  markdownLink,
  ZERO_WIDTH_SPACE,
} from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

/** The server decodes escapes before it looks for a mention, so only a character between `@` and the name stops one. */
const MENTION = /(?<![a-z\d])@(?!\s)/gi;
/** The start of a tag, an emoji such as `:x:`, an emoticon such as the `:]` of `a[:]`, or an address. */
const ACTIVE =
  /<|(?<![a-z\d]):(?=[!-~])|(?<![a-z\d]);(?=-?\))|(?<=(?<![a-z\d])x)-(?=d(?![a-z\d]))|(?<=https?|ftp|mailto|tel):(?!\s)/gi;
/** The signs of a formula, an emoticon or an address that may reach beyond the text. */
const MAY_GO_ON = /\$|:$|(?<=[a-zA-Z\d])@(?!\u200b)|\.(?=\p{L}{2,4}\/\S{0,200}$)/gu;
/** The web app lets no italics begin with a quotation mark. */
const FIRST_QUOTE = /^"/;
/** It also drops these from the end of a heading, as in `# C#`. */
const LAST_HASHES = /#(?=#{0,20}$)/g;
const ESCAPE = /\\([!-/:-@[-`{-~])/g;
/** A word that the apps would link, such as `example.com/a`, showing any escape in it as it is written. */
const DOT_BEFORE_PATH = /\.(?=\p{L}{2,4}\/[^\s\\&]{0,200}[\\&])/gu;
/** The server's link would run on to the next space, and take in the backtick that opens a piece of code. */
const WWW = /(?<![a-z\d])(www\d{0,3}\.[a-z\d][\w.-]*(?:[/?#][\w/?#&=%+~.@-]*)?(?<![.?_~]))/i;

/** With `isStrict` it also escapes what is markup only together with what stands beside the text. */
export function dialectOf({ isStrict }: { readonly isStrict: boolean }): MarksDialect {
  const standard = commonMark({
    inText(text) {
      const inert = text
        .replace(ACTIVE, reference)
        .replace(LAST_HASHES, reference)
        .replace(MENTION, `@${ZERO_WIDTH_SPACE}`);
      return isStrict ? inert.replace(MAY_GO_ON, reference) : inert;
    },
  });

  /** The web app knows no `\:` or `\=`, and inside emphasis it takes even an escaped mark for the end. */
  function escapeText(text: string, position: TextPosition): string {
    const escaped = standard
      .escape(text, position)
      .replace(ESCAPE, (pair, mark: string) => (position.marked || ':='.includes(mark) ? reference(mark) : pair))
      .replace(DOT_BEFORE_PATH, reference);
    return position.marked ? escaped.replace(FIRST_QUOTE, reference) : escaped;
  }

  /** Straight after `!` a link would be an image. */
  function asLink(label: string, address: string): string | undefined {
    const link = markdownLink(address);
    const text = escapeText(label, { lineStart: false, marked: true, inLink: true });
    return link && ZERO_WIDTH_SPACE + link.open + text + link.close;
  }

  function escape(text: string, position: TextPosition): string {
    if (position.inLink || !/www/i.test(text)) return escapeText(text, position);
    const writePart = (part: string, index: number): string =>
      (index % 2 === 1 ? asLink(part, `http://${part}`) : undefined) ??
      escapeText(part, { ...position, lineStart: position.lineStart && index === 0 }).replace(
        /(?<=www\d*)\./gi,
        reference,
      );
    return text.split(WWW).map(writePart).join('');
  }

  return {
    ...standard,
    escape,
    // The web app would end emphasis at a mark in the code.
    code: (code) => ({ ...standard.code(code), unstyled: /\*|~~/.test(code) }),
    // The mobile app opens `~~` only between a space or punctuation and a letter. The `;` of a reference counts as punctuation.
    touching: (openers) => openers.replace('~~', `\u200b${reference(ZERO_WIDTH_SPACE)}~~\u200b`),
    // Mattermost would draw such code as a formula.
    codeBlock: (code, language) => standard.codeBlock(code, /^(?:la)?tex$/i.test(language) ? '' : language),
    // The server finds mentions inside a bare address too, as in `https://example.com/@all`.
    url(address, next, marked) {
      const mayStandBare = !marked && endsAddress(next) && /^https?:\/\/[\w/?#&=%+.:-]*[a-z\d/=]$/i.test(address);
      if (mayStandBare) return address + next;
      return (asLink(address, address) ?? escapeText(address, { lineStart: false, marked, inLink: false })) + next;
    },
    quote: 'nested',
    headingLevels: 6,
    bullets: ['-'],
    gfm: true,
    classicBlocks: true,
  };
}
