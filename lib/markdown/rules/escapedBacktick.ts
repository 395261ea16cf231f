import type { Show } from '../parse/span.js';
import type { Rule } from './rule.js';

const PLAIN = String.raw`(?:[^\\\x60\n]|\\(?!\x60)){0,200}`;
const TICK = String.raw`\\\x60`;
/** Escaped backticks come in pairs, or one is all the code. Otherwise the backslash ends the code, as in `C:\`. */
const CODE = new RegExp(String.raw`\x60(?:${TICK}|(?:${PLAIN}${TICK}${PLAIN}${TICK}){1,4}${PLAIN})\x60(?!\x60)`, 'y');
const BEGUN = new RegExp(String.raw`\x60(?:${PLAIN}${TICK}){1,8}${PLAIN}\x60?$`, 'y');

const show: Show = ({ from, to }, tree) =>
  tree.add({ type: 'code', text: tree.text.slice(from, to).replaceAll('\\`', '`') });

/** Models escape a backtick inside a code span, where CommonMark knows no escapes. */
export const escapedBacktick: Rule = {
  example: 'It prints `a \\`b\\`` now.',
  nearMiss: 'Use `C:\\` or `D:\\` now.',
  marks: {
    '`'(scan, at) {
      // Nearly all code spans have no backslash before their next backtick.
      const next = scan.text.indexOf('`', at + 1);
      if (next < 0 || scan.text[next - 1] !== '\\') return undefined;
      if (scan.awaits(BEGUN, at)) scan.doubtFrom(at);
      return scan.add('literal', at, CODE, 1, 1, show);
    },
  },
};
