import { webAddress, type EntityKind, type RangesDialect } from '../../lib/render/index.js';

/** A longer address would use up too much of a message's allowance for link data. */
const LONGEST_URL = 2048;
/** Telegram fails the whole request over a host without a dot, such as `localhost`, or with odd characters. */
const HOST = /^https?:\/\/[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+(?::[1-9]\d{0,4})?(?:[/?#]|$)/iu;

const WORD = String.raw`\p{L}\p{N}_`;
/** Telegram erases three combining marks before it looks for mentions and commands, so they do not break one. */
const ERASED = String.raw`[\u030a\u0333\u033f]`;
const NAME_CHAR = String.raw`(?:${ERASED}*\w)`;
const MENTION = String.raw`(?<![${WORD}])@${NAME_CHAR}{2,32}(?![${WORD}])`;
const COMMAND = String.raw`(?<![${WORD}/<>])/${NAME_CHAR}{1,64}(?:@${NAME_CHAR}{3,32})?(?![${WORD}/<>])`;
/** Too short to be either, but the text after a change of style may complete it. */
const OPENING = String.raw`(?<![${WORD}])(?:@${NAME_CHAR}${ERASED}*|[@/]${ERASED}+)$`;
/** Telegram would link only the start of `@types/node`, but code that covers half a word looks broken. */
const REST_OF_WORD = String.raw`(?:[-./@]\w+)*`;

/** Only web links: a `tg:` link can mention a user. */
export function linkAddress(target: string): string | undefined {
  const url = webAddress(target);
  return url !== undefined && url.length <= LONGEST_URL && HOST.test(url) ? url : undefined;
}

function link(target: string): EntityKind | undefined {
  const url = linkAddress(target);
  return url === undefined ? undefined : { type: 'text_link', url };
}

/** Telegram turns a tab into one space, even in code. */
export const expandTabs = (code: string): string =>
  code.includes('\t')
    ? code.replace(/[^\t\n]*(?:\t|$)/gm, (run) =>
        run.endsWith('\t') ? run.slice(0, -1).padEnd(Math.ceil(run.length / 4) * 4) : run,
      )
    : code;

/** Plain text with entities, so that nothing needs escaping and no markup can be refused. */
export const dialect: RangesDialect = {
  styles: { bold: { type: 'bold' }, italic: { type: 'italic' }, strike: { type: 'strikethrough' } },
  link,
  code: { type: 'code' },
  codeBlock: (code, language) => ({ text: expandTabs(code), entity: { type: 'pre', ...(language && { language }) } }),
  live: { signs: /[@/]/, words: new RegExp(`((?:${MENTION}|${COMMAND}|${OPENING})${REST_OF_WORD})`, 'u') },
  quoteEntity: { type: 'blockquote' },
  bullets: ['•', '◦'],
};
