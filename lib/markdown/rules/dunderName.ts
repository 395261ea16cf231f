import type { Scan, Step } from '../parse/scan.js';
import { anyOf } from './patterns.js';
import type { Rule } from './rule.js';

/** The special names of Python, JavaScript and C that are one word. Only a list tells them from a word in bold. */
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
  'uy',
  String.raw`(?<![A-Za-z\d])__(?:${SPECIAL_NAMES}|${WORDS})__(?!\w)`,
  // Whatever is called, assigned or part of a path is a name too.
  String.raw`(?<![A-Za-z\d])${ANY_NAME}(?=[(/]|\.[a-z_]| =)`,
  String.raw`(?<=\w[./])${ANY_NAME}(?!\w)`,
);
const DUNDER_BEGUN = /__\w{1,40}[. ]?$/y;

/** `__init__`, `__FILE__`, `cart.__total__` */
function readDunder(scan: Scan, at: number): Step {
  if (scan.text[at + 1] !== '_') return undefined;
  if (scan.awaits(DUNDER_BEGUN, at)) scan.doubtFrom(at);
  return scan.add('literal', at, DUNDER);
}

/** A name between double underscores is shown as written. */
export const dunderName: Rule = {
  example: 'Add __init__.py.',
  nearMiss: 'A __bold__ word.',
  marks: { _: readDunder },
};
