import { endOfMatch } from '../parse/inlineSyntax.js';
import { WAIT, type Scan, type Step } from '../parse/scan.js';
import type { Rule } from './rule.js';

/**
 * Chinese, Japanese and Korean put no space after an address, so a change of script may be all that ends it:
 * `/hoursをご覧ください`, `/hours请`. A title such as `/wiki/C语言` or `/wiki/さくら` stays whole.
 */
const PROSE_RESUMES = [
  String.raw`\p{sc=Hiragana}(?<=[A-Za-z\d].|/を)`,
  String.raw`[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}](?<=[/.-][a-z]{2,40}.)`,
].join('|');
const URL_CHAR = String.raw`[\w!#-'+-/:;=?@^]|[*~](?![*~])|(?![ -~]|${PROSE_RESUMES})[\p{L}\p{M}\p{N}]`;
/** A bare address, which keeps its underscores and asterisks. It can hold brackets only in pairs. */
const URL_AND_PUNCTUATION = new RegExp(
  String.raw`(?:https?://|www\.)(?:${URL_CHAR}|\[\w*\](?=[=[])|\((?:${URL_CHAR})*\))+`,
  'uy',
);
/** The text ends in brackets that may yet belong to the address before them. */
const URL_BRACKETS_BEGUN = new RegExp(String.raw`(?:\[\w*\]?|\((?:${URL_CHAR})*)$`, 'uy');
const SENTENCE_PUNCTUATION = `.,:;!?'*~`;
/** How far an address is followed past the star that ends it, to close a bracket or to see if the text ends there. */
const PAST_STAR = 100;

function readUrl(scan: Scan, at: number): Step {
  const { text } = scan;
  // A mark belongs to the address unless it closes emphasis around it.
  const last = scan.runs.at(-1);
  const star = last?.canOpen && last.char === '*' ? text.indexOf('*', at) : -1;
  let end = endOfMatch(URL_AND_PUNCTUATION, star < 0 ? text : text.slice(0, star + PAST_STAR), at);
  if (end === undefined) return undefined;
  if (!scan.complete && end === text.length) return WAIT;
  if (scan.awaits(URL_BRACKETS_BEGUN, end)) scan.doubtFrom(at);
  if (star >= 0) end = Math.min(end, star);
  // In `&lt;https://example.com&gt;`, the entity is no part of the address.
  if (text[end - 1] === ';') end -= /&[a-z\d]{1,31};$/i.exec(text.slice(at, end))?.[0].length ?? 0;
  const trailing = SENTENCE_PUNCTUATION + (scan.underscoreOpened ? '_' : '');
  while (trailing.includes(text.charAt(end - 1))) end -= 1;
  return scan.push('url', at, end);
}

/** A web address is a link with no brackets around it, as in GFM. */
export const bareAddress: Rule = {
  example: 'See https://example.com/_a_/b.',
  nearMiss: 'Use https:// and _not_ http.',
  marks: { http: readUrl, 'www.': readUrl },
};
