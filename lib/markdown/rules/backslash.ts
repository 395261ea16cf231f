import { endOfMatch } from '../parse/inlineSyntax.js';
import type { Scan, Step } from '../parse/scan.js';
import { addWord, anyOf } from './patterns.js';
import type { Rule } from './rule.js';

/** The places where a backslash keeps the next character from being markup. In `¯\_(ツ)_/¯` it is an arm. */
const ESCAPES = anyOf(
  'y',
  /\\[*~`[\]()<>&$#|]|(?<!¯)\\_|\\!(?=\[)|\\\\(?=\\?[*_~`[\]<&$])/,
  /(?<=(?:^|\n)[ >#*_]{0,40})\\[-+=:]/,
  // A number that must begin no list, or a percentage as TeX has it.
  /(?<=(?:^|\n)[ >#*_]{0,40}\d{1,9})\\\.(?![^\s*_])|(?<=\d ?)\\%/,
);
/** After a space, a backslash that ends a line goes on with a command. */
const PAIR = /\\[!-/:-@[-`{-~]|(?<= )\\(?=\n)/y;
const UNDECIDED = /\\(?:\\\\?|[!.])?$/y;

/** As much of a word as is looked at on each side of a backslash. */
const WORD_START = /(?<=([!-_a-~]{0,100}))/y;
const WORD_END = /(?:\\[!-~]|[!-)+-[\]-_a-~]|\*(?!\*)){0,100}/y;
const WORD_GROWS = /[!-~]{0,202}$/y;
/** What only a regular expression or a string in code has. */
const PATTERN = anyOf(
  '',
  // `\d`, `\w+`, `\1`, `\.txt`
  /(?<!\\)\\(?:[dws](?![A-Za-z{])|[dwsDWS](?:[+*]|\{\d)|[1-9](?!\d)|\.[\w*]|\)\\[+?{])/,
  // `.*?`, `[^a]+`, `[a-z]`
  /\.[*+][?)\\$/]|(?<!\\)\[\^[^\]]*\][*+]|\[[^\]]*(?:a-z|A-Z|(?<!\d)0-9)/,
  // `^a`, `s/a/b/`, `a\|b`
  /^['"(]*(?:\/?\^|(?:%|\d*)s\/.*\/|\w+\\\|\w)/,
  // `\(ab\)+`, `\(a\)\(b\)`, `\[ab\]+`
  /\\\([a-z]{2,}\\(?:\||\)(?:\+|\*[\w$]))|\\\([^\\]*\\\)\\\(|\\\[\w+\\\](?:\+|\{\d)/,
  // `split('\|')`, `r'\*'`, `PS1='\$'`
  /(?:\w\(|\w=|^\(?r|\(r)['"][^'"]*\\/,
);

/** A regular expression is shown as written, up to the end of its word. */
function readPattern(scan: Scan, at: number): Step {
  const { text } = scan;
  if (scan.awaits(WORD_GROWS, at)) scan.doubtFrom(at);
  WORD_START.lastIndex = at;
  const end = endOfMatch(WORD_END, text, at) as number;
  const word = (WORD_START.exec(text)?.[1] ?? '') + text.slice(at, end);
  return end > at && PATTERN.test(word) ? addWord(scan, at, end) : undefined;
}

/** A backslash escapes only what would be markup in that place. */
export const backslash: Rule = {
  example: String.raw`Match \(\d+\) in "D:\".`,
  nearMiss: String.raw`It costs \$5, \*not\* 6.`,
  marks: {
    '\\': (scan, at) =>
      scan.awaits(UNDECIDED, at) ??
      readPattern(scan, at) ??
      (scan.sees(ESCAPES, at) ? undefined : scan.add('literal', at, PAIR)),
  },
};
