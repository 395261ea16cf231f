import type { Role } from './tree.js';

/** A written node, with what its neighbours need to know of it. A `sign` is a binary operator with no left side. */
export interface Segment {
  readonly text: string;
  readonly role: Role | 'sign';
  /** How it could be misread as taking in a neighbour. An `open` segment ends in a script such as `_b`. */
  readonly shape?: 'fraction' | 'sum' | 'product' | 'root' | 'open' | undefined;
  /** How it reads on lines of its own. */
  readonly lines?: string | undefined;
  /** Whether it lies in a `\boxed`. */
  readonly isFramed?: boolean | undefined;
}

/** Stand around what is framed, once that is part of a longer text. Unicode keeps these two for a program's own use. */
export const FRAME = { start: '\ufdd0', end: '\ufdd1' };
export const withoutFrames = (text: string): string => text.replace(/[\ufdd0\ufdd1]/g, '');

const CLOSES_A_BAR = /^[|‖⟩]/;

export const isSpacing = ({ role }: Segment): boolean => role === 'space' || role === 'gap';
export const endsOperand = (segment?: Segment): boolean => segment?.role === 'operand' || segment?.role === 'close';
export const startsOperand = (segment?: Segment): boolean =>
  segment !== undefined &&
  ['operand', 'open', 'function', 'largeOperator'].includes(segment.role) &&
  !/^[.?…⋯。，](?!\d)/.test(segment.text);

/** Tells signs from binary operators, and the bars that open from those that close. */
export function resolveRoles(segments: readonly Segment[]): Segment[] {
  const open: Segment[] = [];
  let previous: Segment | undefined;
  return segments.map((segment) => {
    let { role } = segment;
    if (role === 'binary' && !endsOperand(previous)) role = 'sign';
    if (role === 'bar') {
      const closes = /^[|‖⟨]/.test(open.at(-1)?.text ?? '') || segment.text.length > 1;
      role = closes && endsOperand(previous) ? 'close' : 'open';
    }
    if (role === 'open') open.push(segment);
    if (role === 'close') close(open, segment);
    const resolved = role === segment.role ? segment : { ...segment, role };
    if (role !== 'space') previous = resolved;
    return resolved;
  });
}

/** A bar that is still open at a closing bracket, as in `P(A|B)`, was no bracket. */
function close(open: Segment[], closer: Segment): Segment | undefined {
  if (!CLOSES_A_BAR.test(closer.text)) while (open.at(-1)?.text === '|') open.pop();
  return open.pop();
}

/** The segments outside all brackets, where each pair is one operand. Nothing, if the brackets do not pair. */
function outermost(segments: readonly Segment[]): Segment[] | undefined {
  const open: Segment[] = [];
  const outside: Segment[] = [];
  for (const segment of segments) {
    if (segment.role === 'open') open.push(segment);
    else if (segment.role !== 'close') {
      if (open.length === 0) outside.push(segment);
    } else if (!close(open, segment)?.text || !segment.text) return undefined;
    else if (open.length === 0) outside.push({ text: '()', role: 'operand' });
  }
  return open.length === 0 ? outside : undefined;
}

/** A sign or a slash in a word of `\text`, as in `km/h`. */
const HIDDEN_OPERATOR = /[\s/+−=·×:-]/;
const isFactor = ({ role, shape, text }: Segment): boolean =>
  role === 'operand' &&
  shape !== 'fraction' &&
  shape !== 'sum' &&
  !HIDDEN_OPERATOR.test(text.replace(/\([^()]*\)/g, ''));

/** Whether a slash after these segments divides them all. */
export function isProduct(segments: readonly Segment[]): boolean {
  const outside = outermost(segments);
  return !!outside?.every(
    (segment, i) =>
      isFactor(segment) ||
      (i === 0 && segment.role === 'sign') ||
      (segment.role === 'function' && outside[i + 1]?.text === '()'),
  );
}

/** Whether they are one thing to a slash or a root before them: `x²`, `(a + b)`, `n!`, `dx`, `sin(x)`. */
export function isSingle(segments: readonly Segment[]): boolean {
  const [first, second, ...rest] = outermost(segments)?.filter(({ text }, i) => i === 0 || !/^[!′%]$/.test(text)) ?? [];
  if (!first || rest.length > 0) return false;
  if (!second) return isFactor(first) && first.shape !== 'product';
  return first.role === 'function'
    ? second.text === '()'
    : /^[d∂Δ]$/.test(first.text) && /^\p{L}/u.test(second.text) && isFactor(second);
}
