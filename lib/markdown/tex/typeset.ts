import { endsOperand, FRAME, isSpacing, startsOperand, withoutFrames, type Segment } from './segments.js';
import { lowered, LOWERED, raised, RAISED } from './styles.js';

const VULGAR = new Map(Array.from('½⅓⅔¼¾', (character) => [character.normalize('NFKD').replace('⁄', '/'), character]));
/** Two neighbours of one of these kinds would read as one number or script. */
const MERGING = [/\d/, RAISED, LOWERED];
const DIVIDES = /^[/÷]$/;

const isWord = (segment?: Segment): boolean =>
  segment?.role === 'operand' && /^[\p{L}\p{M}]{2,}:?$/u.test(segment.text);

/** Sets segments side by side, with the brackets that keep their meaning. In a script, operators are set `tight`. */
export function typeset(row: readonly Segment[], tight = false): string {
  if (row.length === 1) return framed(row[0] as Segment, tidy((row[0] as Segment).text));
  const segments = row.filter((segment) => segment.role !== 'space');
  let text = '';
  let previous: Segment | undefined;
  let spaced = false;
  let index = 0;
  for (let at = 0; at < row.length; at += 1) {
    const segment = row[at] as Segment;
    if (segment.role === 'space') {
      spaced = true;
      continue;
    }
    const next = segments[++index];
    // A word with a space beside it is prose, not a factor. After a fraction, though, it could be a unit below the line.
    const endsPhrase = segment.shape === 'sum' && row[at + 1]?.role === 'space' && isWord(next);
    const own = segment.shape
      ? guarded(segment, spaced && isWord(previous) ? undefined : previous, endsPhrase ? undefined : next)
      : segment;
    // `sin(π/2)x` would put the x outside the sine.
    const runsPast = previous?.role === 'function' && own !== segment && segments[index]?.role === 'operand';
    if (previous) text += between(previous, own, spaced || runsPast, tight);
    text += framed(segment, own.text);
    previous = own;
    spaced = false;
  }
  return tidy(text);
}

const framed = ({ isFramed }: Segment, text: string): string =>
  isFramed && text.trim() !== '' ? FRAME.start + withoutFrames(text) + FRAME.end : text;

const tidy = (text: string): string => (text.includes('   ') ? text.replace(/ {3,}/g, '  ') : text).trim();

/** Brackets a segment that a neighbour would otherwise seem to be part of. */
function guarded(segment: Segment, before: Segment | undefined, after: Segment | undefined): Segment {
  const { shape, text } = segment;
  const bracketed: Segment = { text: `(${text})`, role: 'operand' };
  if (shape === 'root' && /^[!′]/.test(after?.text ?? '')) return bracketed;
  if (shape !== 'fraction' && shape !== 'sum') return segment;

  const left = endsOperand(before) || before?.role === 'function' || DIVIDES.test(before?.text ?? '');
  const right = startsOperand(after) || /^\|./.test(after?.text ?? '');
  const followsOperator = before?.role === 'binary' || before?.role === 'sign';
  if (shape === 'sum') return left || right || followsOperator || after?.role === 'binary' ? bracketed : segment;

  const [, above, below] = /^(\d+)\/(\d+)$/.exec(withoutFrames(text)) ?? [];
  if (above && below && /^\d+$/.test(before?.text ?? '') && Number(above) < Number(below)) {
    return { text: VULGAR.get(text) ?? `${raised(above)}⁄${lowered(below)}`, role: 'operand' };
  }
  const vulgar = VULGAR.get(text);
  if (vulgar && right && !left && /^[\p{L}([|⟨]/u.test(after?.text ?? '')) {
    return { text: vulgar, role: 'operand' };
  }
  return left || right || (followsOperator && /^[−+±∓]/.test(text)) ? bracketed : segment;
}

function between(left: Segment, right: Segment, spaced: boolean, tight: boolean): string {
  if (isSpacing(left) || isSpacing(right)) return '';
  if (right.role === 'tag') return '  ';
  const touching = endsOperand(left) && startsOperand(right) && left.text !== '/' && right.text !== '/';
  // `√2x` could be the root of 2x, and `xⁿ√y` a power of x.
  if (touching && !spaced && (left.shape === 'root' || (right.shape === 'root' && RAISED.test(right.text.charAt(0)))))
    return '·';
  if (spaced) return ' ';
  if (left.role === 'open' || right.role === 'close' || right.role === 'punctuation') return '';
  if (left.role === 'largeOperator') return /^\p{L}+$/u.test(left.text) && right.role === 'open' ? '' : ' ';
  if (left.role === 'function')
    return right.role === 'open' || (right.text.startsWith('(') && left.shape !== 'open') ? '' : ' ';
  if (touching) {
    const merge = MERGING.some((kind) => kind.test(right.text.charAt(0)) && kind.test(left.text.slice(-1)));
    const runsOn = left.shape === 'open' && /^[\p{L}\p{N}]/u.test(right.text);
    return merge || runsOn || right.role === 'function' || right.role === 'largeOperator' ? ' ' : '';
  }
  const isSpacious = ({ role, text }: Segment): boolean =>
    (role === 'binary' || role === 'relation') && (!tight || text === 'mod');
  return isSpacious(left) || isSpacious(right) || (left.role === 'punctuation' && !tight) ? ' ' : '';
}
