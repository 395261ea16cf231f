import type { Role } from './tree.js';

/** A written node, with what its neighbours need to know of it. A `sign` is a binary operator with no left side. */
export interface Piece {
  readonly text: string;
  readonly role: Role | 'sign';
  /** How it could be misread as taking in a neighbour. An `open` piece ends in a script such as `_b`. */
  readonly shape?: 'fraction' | 'sum' | 'product' | 'root' | 'open' | undefined;
  /** How it reads on lines of its own. */
  readonly lines?: string | undefined;
}

const CLOSES_A_BAR = /^[|‖⟩]/;

export const isBlank = ({ role }: Piece): boolean => role === 'space' || role === 'gap';
export const endsOperand = (piece?: Piece): boolean => piece?.role === 'operand' || piece?.role === 'close';
export const startsOperand = (piece?: Piece): boolean =>
  piece !== undefined &&
  ['operand', 'open', 'function', 'largeOperator'].includes(piece.role) &&
  !/^[.?…⋯。，](?!\d)/.test(piece.text);

/** Tells signs from binary operators, and the bars that open from those that close. */
export function resolveRoles(pieces: readonly Piece[]): Piece[] {
  const open: Piece[] = [];
  let previous: Piece | undefined;
  return pieces.map((piece) => {
    let { role } = piece;
    if (role === 'binary' && !endsOperand(previous)) role = 'sign';
    if (role === 'bar') {
      const closes = /^[|‖⟨]/.test(open.at(-1)?.text ?? '') || piece.text.length > 1;
      role = closes && endsOperand(previous) ? 'close' : 'open';
    }
    if (role === 'open') open.push(piece);
    if (role === 'close') close(open, piece);
    const resolved = role === piece.role ? piece : { text: piece.text, role, shape: piece.shape, lines: piece.lines };
    if (role !== 'space') previous = resolved;
    return resolved;
  });
}

/** A bar that is still open at a closing bracket, as in `P(A|B)`, was no bracket. */
function close(open: Piece[], closer: Piece): Piece | undefined {
  if (!CLOSES_A_BAR.test(closer.text)) while (open.at(-1)?.text === '|') open.pop();
  return open.pop();
}

/** The pieces outside all brackets, where each pair is one operand. Nothing, if the brackets do not pair. */
function outermost(pieces: readonly Piece[]): Piece[] | undefined {
  const open: Piece[] = [];
  const outside: Piece[] = [];
  for (const piece of pieces) {
    if (piece.role === 'open') open.push(piece);
    else if (piece.role !== 'close') {
      if (open.length === 0) outside.push(piece);
    } else if (!close(open, piece)?.text || !piece.text) return undefined;
    else if (open.length === 0) outside.push({ text: '()', role: 'operand' });
  }
  return open.length === 0 ? outside : undefined;
}

/** A sign or a slash in a word of `\text`, as in `km/h`. */
const HIDDEN_OPERATOR = /[\s/+−=·×:-]/;
const isFactor = ({ role, shape, text }: Piece): boolean =>
  role === 'operand' &&
  shape !== 'fraction' &&
  shape !== 'sum' &&
  !HIDDEN_OPERATOR.test(text.replace(/\([^()]*\)/g, ''));

/** Whether a slash after these pieces divides them all. */
export function isProduct(pieces: readonly Piece[]): boolean {
  const outside = outermost(pieces);
  return !!outside?.every(
    (piece, i) =>
      isFactor(piece) ||
      (i === 0 && piece.role === 'sign') ||
      (piece.role === 'function' && outside[i + 1]?.text === '()'),
  );
}

/** Whether they are one thing to a slash or a root before them: `x²`, `(a + b)`, `n!`, `dx`, `sin(x)`. */
export function isSingle(pieces: readonly Piece[]): boolean {
  const [first, second, ...rest] = outermost(pieces)?.filter(({ text }, i) => i === 0 || !/^[!′%]$/.test(text)) ?? [];
  if (!first || rest.length > 0) return false;
  if (!second) return isFactor(first) && first.shape !== 'product';
  return first.role === 'function'
    ? second.text === '()'
    : /^[d∂Δ]$/.test(first.text) && /^\p{L}/u.test(second.text) && isFactor(second);
}
