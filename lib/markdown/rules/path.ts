import { endOfMatch } from '../parse/inlineSyntax.js';
import type { Scan, Step } from '../parse/scan.js';
import { addWord, anyOf } from './patterns.js';
import type { Rule } from './rule.js';

const NAME = String.raw`(?:[\p{L}\p{N}_.$%{}@+#-]|\*(?=\.\w)|\(\w{1,9}\)){1,80}`;
const ROOT = String.raw`(?<=(?<![A-Za-z\d\\])[A-Za-z]:|%\w{1,30}%|\$[\w:]{2,30}|(?<![^\s"'(*])(?:\.\.?|~)|HK[A-Z_]{2,20}:?)`;
const SHARE = String.raw`(?<![^\s"'(*])\\(?=\\[\w.$?-]{1,60}\\[^\\\s])`;
const DOT_FILE = String.raw`(?<=[A-Za-z_])(?=\\\.[A-Za-z])`;
/** `src\_old\a.py` and `src\__init__.py`. Whoever escapes would escape the other backslash or underscore too. */
const RELATIVE = String.raw`(?<=[A-Za-z\d])(?=\\[_$#])(?:(?<=\w\\[A-Za-z][\w.-]{0,80})|(?=\\__|\\.[\w.-]{1,70}\\[A-Za-z]))`;
const PATH_START = `(?:${ROOT}|${SHARE}|${DOT_FILE}|${RELATIVE})`;
/** A folder's name may hold spaces, if a backslash ends it. */
const FOLDER = String.raw`\\${NAME}(?:(?: ${NAME}){1,2}(?=\\[^\\]))?`;
const PATH = anyOf(
  'uy',
  String.raw`${PATH_START}(?:${FOLDER}){1,30}(?:\\(?!\\))?`,
  /(?<=(?<![\w\\])[A-Z]:)\\(?=[)\]])/,
);
const PATH_BEGUN = anyOf('uy', String.raw`(?:${ROOT}|(?<![^\s"'(*])(?=\\\\)|(?<=\w)(?=\\[._$#]))\S{1,80}$`);
const PATH_GOES_ON = /\S{0,12}(?: \S{0,80}){0,2}$/y;

/** `C:\Users\pat\.ssh`, `\\nas01\photos`, `node_modules\.bin`. */
function readPath(scan: Scan, at: number): Step {
  const end = endOfMatch(PATH, scan.text, at);
  if (!scan.complete && (scan.sees(PATH_BEGUN, at) || (end && scan.sees(PATH_GOES_ON, end)))) scan.doubtFrom(at);
  return end && addWord(scan, at, end);
}

/** A Windows path keeps every backslash. */
export const path: Rule = {
  example: String.raw`Open C:\Users\_old now.`,
  nearMiss: String.raw`Pass user\_id now.`,
  marks: { '\\': readPath },
};
