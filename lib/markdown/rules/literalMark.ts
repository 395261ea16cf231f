import { isSpace } from '../parse/characters.js';
import { anyOf } from './patterns.js';
import type { Rule } from './rule.js';

/** The scripts whose words are set apart, so that a star between two letters is unlikely to be emphasis. */
const TERM = String.raw`\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}`;
/** The bracket that ends a link ends no term. */
const AFTER_TERM = String.raw`(?<=[${TERM})\]}%])(?<!\]\((?:[^()\n]|\([^()\n]{0,80}\)){0,500}\))`;
/** Marks that neither open nor close: `*args`, `'*'`, `$_`, and the stars of a glob such as `logs/*.bak`. */
const NO_MARK = anyOf(
  'u',
  /\*args\b(?!\*)|\*\*kwargs\b(?!\*)|(?<=')[*_]'|(?<=")[*_]"|(?<=@|(?<![^\s"'({[=,])\$)[*_](?![*_])/,
  /(?<=[\s(]")\*\*"[\s.,)]|(?<=[\s(]')\*\*'[\s.,)]/,
  String.raw`(?<=[/\\])\*(?:\.\w|/)|(?<=/)\*\*/|\*\*/(?:[\w./]{1,19}/)?\*|(?<=\*/)\*(?![\p{L}\p{N}*])|(?<=\*\.)\*(?!\*)`,
);

const OPENS_NOTHING = anyOf(
  'uy',
  // Inside a word or a pattern: `4*5`, `.*foo`, `${a}_${b}`, `2**10`.
  String.raw`(?=[*_][!-)+-_a-~${TERM}√])(?:${AFTER_TERM}|(?<=[.+?^=\\&#]|[\])]\*|(?<!\w[*_])/))`,
  String.raw`(?=\*\*(?:[(-]|\d\w{0,20}(?![\p{L}\w*])))${AFTER_TERM}`,
  String.raw`(?=\*\*[a-z])(?<=[${TERM}])\*\*[a-z]\w{0,20}(?![\p{L}\w*])`,
  // A product in any script: `总价=单价*数量*折扣`.
  /(?=\*[\p{L}\p{N}])(?<== ?[\p{L}\p{N}][\p{L}\p{N}()*+/-]{0,40})/u,
  // Before what begins no phrase: `*.tmp`, `Vec<_>`, `COUNT(*)`, or only punctuation up to the next mark, as in `*_*`.
  /[*_](?:\.[a-zA-Z\d*{]|\/[\d*\s}]|[)\]}>,;?=]\s?)|\*(?:(?!\*|\p{ExtPict})[\p{P}\p{S}]){1,8}\*|_[!-/:-@[-^{-~]{1,8}_|(?<=\*)_\*|(?<=-)_-/u,
  NO_MARK,
);

/** A word in italics may have an ending, as in `*n*th`. */
const CLOSES_NOTHING = anyOf(
  'uy',
  String.raw`(?=\*[^*])${AFTER_TERM}(?<!(?<![\w*)\]])\*\p{L}{1,20})\*[${TERM}]`,
  /(?<=\d)\*\*\d|(?<=\p{Lo})\*\d|(?<=[([{<]|\s\.)[*_](?![*_])|(?<=\w)_(?:\(|@|\.[a-z])/u,
  NO_MARK,
);
/** Before a space, a mark nearly always closes. */
const CLOSES_NOTHING_AT_END = /(?<=\s[$@.]|[([{<])[*_](?![*_])/y;

/** Stars that hide part of a word or a number: `138****5678`, `a***@example.com`, `****1234`. */
const MASK = /(?:(?<=[a-z\d])\*{3,}|\*{4,})[a-z\d@]/y;

/** The text ends, after some marks, within what those patterns look at. */
const UNDECIDED = /(?:[\w./]{1,22}|[\p{P}\p{S}]{1,9})$/uy;

/** Emphasis holds a letter or a digit, and stands outside a word or a pattern. */
export const literalMark: Rule = {
  example: '4*5*6 and .*foo.*',
  nearMiss: 'the *n*th time',
  run(run, scan) {
    const { char, length, start, end } = run;
    if (length > 2 && scan.sees(MASK, start)) run.canOpen = run.canClose = false;
    if (char === '~' || length > (char === '*' ? 2 : 1)) return;
    if (scan.awaits(UNDECIDED, end)) scan.doubtFrom(start);
    run.canOpen &&= !scan.sees(OPENS_NOTHING, start);
    if (!run.canClose && !run.closesBold) return;
    if (scan.sees(isSpace(scan.text.charAt(end)) ? CLOSES_NOTHING_AT_END : CLOSES_NOTHING, start))
      run.canClose = run.closesBold = false;
  },
};
