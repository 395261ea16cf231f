/** Marks that belong to a name or a path, and so are shown as written. */
import type { Scan, Step } from './scan.js';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'uy');

/** The special names of Python, JavaScript and C that are one word. Any other word between `__` is in bold. */
const SPECIAL_NAMES = [
  'init new del main name qualname module package file path doc all version author dict slots class bases mro',
  'annotations builtins future import pycache debug spec loader code func self wrapped closure defaults globals',
  'cause context traceback str repr format bytes hash bool int float complex index len iter next reversed contains',
  'missing call a?enter a?exit aiter anext await (?:get|set|del)(?:item|attr|attribute|state)? delete dir sizeof copy',
  'deepcopy reduce eq ne lt le gt ge neg pos abs invert round (?:instance|subclass)check subclasses metaclass weakref',
  '[ri]?(?:add|sub|mul|matmul|div|truediv|floordiv|mod|divmod|pow|lshift|rshift|and|or|xor) unicode cmp tablename table',
  'proto tests? mocks snapshots fixtures attribute asm inline restrict volatile global device host shared constant',
  'FILE LINE DIR DATE TIME FUNCTION METHOD CLASS NAMESPACE COUNTER GNUC STDC APPLE linux unix clang DEV',
]
  .join(' ')
  .replaceAll(' ', '|');
const WORDS = String.raw`[a-z][a-z\d]*(?:_[a-z\d]+)+|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+`;
const ANY_NAME = String.raw`__[A-Za-z][A-Za-z\d]*__`;
const DUNDER = anyOf(
  String.raw`(?<![A-Za-z\d])__(?:${SPECIAL_NAMES}|${WORDS})__(?!\w)`,
  // Whatever is called, assigned or part of a path is a name too.
  String.raw`(?<![A-Za-z\d])${ANY_NAME}(?=[(/]|\.[a-z_]| =)`,
  String.raw`(?<=\w[./])${ANY_NAME}(?!\w)`,
);
const DUNDER_BEGUN = /__\w{1,40}[. ]?$/y;

/** `__init__`, `__FILE__`, `cart.__total__` */
export function readDunder(scan: Scan, at: number): Step {
  if (scan.text[at + 1] !== '_') return undefined;
  if (scan.awaits(DUNDER_BEGUN, at)) scan.doubtFrom(at);
  return scan.add('literal', at, DUNDER);
}

const NAME = String.raw`(?:[\p{L}\p{N}_.$%{}@+#-]|\*(?=\.\w)|\(\w{1,9}\)){1,80}`;
const ROOT = String.raw`(?<=(?<![\w\\])[A-Za-z]:|%\w{1,30}%|\$[\w:]{2,30}|(?<![^\s"'(*])(?:\.\.?|~)|HK[A-Z_]{2,20})`;
const SHARE = String.raw`(?<![^\s"'(*])\\(?=\\[\w.$?-]{1,60}\\[^\\\s])`;
const DOT_FILE = String.raw`(?<=[A-Za-z_])(?=\\\.[A-Za-z])`;
const PATH_START = `(?:${ROOT}|${SHARE}|${DOT_FILE})`;
/** A folder's name may hold spaces, if a backslash ends it. */
const FOLDER = String.raw`\\${NAME}(?:(?: ${NAME}){1,2}(?=\\[^\\]))?`;
const PATH = anyOf(String.raw`${PATH_START}(?:${FOLDER}){1,30}(?:\\(?!\\))?`);
const PATH_BEGUN = anyOf(String.raw`(?:${ROOT}|(?<![^\s"'(*])(?=\\\\)|(?<=[A-Za-z_])(?=\\\.))\S{1,80}$`);
const PATH_GOES_ON = /\S{0,12}(?: \S{0,80}){0,2}$/y;

/** `C:\Users\pat\.ssh`, `\\nas01\photos`, `node_modules\.bin`. A doubled backslash further in is still an escape. */
export function readPath(scan: Scan, at: number): Step {
  const end = scan.add('literal', at, PATH);
  if (!scan.complete && (scan.sees(PATH_BEGUN, at) || (end && scan.sees(PATH_GOES_ON, end)))) scan.doubtFrom(at);
  return end;
}
