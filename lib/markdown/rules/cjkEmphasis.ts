import { codeAt } from '../../support/fastStrings.js';
import { charAt, charBefore, isCjk, isPunctuation, isSpace } from '../parse/characters.js';
import type { Rule } from './rule.js';

const FIRST_CJK = 0x1100;

/** Chinese, Japanese and Korean put no space after punctuation, which must not keep a mark from opening or closing. */
export const cjkEmphasis: Rule = {
  example: '*注意：*必ず',
  nearMiss: '注意 * 必ず * です',
  run(run, { text }) {
    if (run.char === '_' || run.canOpen === run.canClose) return;
    if (codeAt(text, run.start - 1) < FIRST_CJK && codeAt(text, run.end) < FIRST_CJK) return;
    const [before, after] = [charBefore(text, run.start), charAt(text, run.end)];
    if (isSpace(before) || isSpace(after) || isPunctuation(before) === isPunctuation(after)) return;
    if (isCjk(before) || isCjk(after)) run.canOpen = run.canClose = true;
  },
};
