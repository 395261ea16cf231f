import { typeset } from './typeset.js';
import { isSpacing, isProduct, isSingle, resolveRoles, withoutFrames, type Segment } from './segments.js';
import { lowered, raised, RAISED } from './styles.js';
import type { Node, Row, Scripts } from './tree.js';
import { writeTable } from './writeTable.js';

type Of<Type> = Extract<Node, { type: Type }>;

const RADICALS = new Map(Object.entries({ '': '√', 2: '√', 3: '∛', 4: '∜' }));

/** Writes each node of a row once, so that the work at each depth is linear. */
export const write = (row: Row): Segment[] => resolveRoles(unresolved(row));

function unresolved(row: Row): Segment[] {
  const segments: Segment[] = [];
  for (let index = 0; index < row.length; index += 1) {
    const written = writeNode(row, index);
    if (Array.isArray(written)) for (const segment of written) segments.push(segment);
    else segments.push(written);
  }
  return segments;
}

function writeNode(row: Row, index: number): Segment | Segment[] {
  const node = row[index] as Node;
  switch (node.type) {
    case 'atom':
      return node;
    case 'group':
      return writeGroup(node.body);
    case 'box': {
      const segments = writeBox(write(node.body));
      return node.isFramed ? segments.map((segment) => ({ ...segment, isFramed: true })) : segments;
    }
    case 'styled':
      return writeStyled(node);
    case 'fraction': {
      const text = `${operand(node.above, isProduct)}/${operand(node.below, isSingle)}`;
      return { text, role: 'operand', shape: 'fraction' };
    }
    case 'root':
      return { text: writeRoot(node), role: 'operand', shape: 'root' };
    case 'scripts':
      return writeScripts(node);
    case 'table':
      return writeTable(node, write, row[index - 1], row[index + 1]);
  }
}

const writeBox = (segments: Segment[]): Segment[] =>
  segments.length <= 1 || isProduct(segments) ? segments : [{ text: typeset(segments), role: 'operand', shape: 'sum' }];

/** Braces take the space from around a lone mark, as in `x{=}1`. */
function writeGroup(body: Row): Segment | Segment[] {
  const [only] = body;
  const isMark =
    body.length === 1 && only?.type === 'atom' && (only.role === 'punctuation' || only.role === 'relation');
  return isMark ? { text: only.text, role: 'operand' } : unresolved(body);
}

function writeStyled({ body, style, role }: Of<'styled'>): Segment | Segment[] {
  const segments = unresolved(body);
  const plain = withoutFrames(typeset(resolveRoles(segments)));
  const text = style(plain);
  const [first, last] = [segments[0], segments.at(-1)];
  if (role) return { text, role };
  if (first && segments.length === 1) return { ...first, text, role: text === '∤' ? 'relation' : first.role };
  if (text !== plain) return { text, role: 'operand', shape: 'product' };
  // Letters in one font are a word, such as a unit.
  if (!/^\p{L}+$/u.test(text)) return segments;
  const padding = (edge?: Segment): Segment[] => (edge && isSpacing(edge) ? [edge] : []);
  return [...padding(first), { text, role: 'operand' }, ...padding(last)];
}

function writeRoot({ index, body }: Of<'root'>): string {
  const degree = withoutFrames(typeset(write(index), true));
  const radicand = operand(body, isRadicand);
  const small = raised(degree);
  const radical = RADICALS.get(degree) ?? (small && `${small}√`);
  return radical ? radical + radicand : `${radicand}^(1/${degree.length > 1 ? `(${degree})` : degree})`;
}

/** `√x²`, `√n!` and `√dx` could each be read in two ways. */
const isRadicand = (segments: Segment[]): boolean =>
  isSingle(segments) &&
  !endsInPower(segments) &&
  (segments.length === 1
    ? segments[0]?.shape !== 'root'
    : segments[0]?.role === 'open' && segments.at(-1)?.role === 'close');

function endsInPower(segments: Segment[]): boolean {
  const text = withoutFrames(segments.at(-1)?.text ?? '');
  return text.includes('^') || RAISED.test(text.slice(-1));
}

function operand(row: Row, standsAlone: (segments: Segment[]) => boolean): string {
  const padded = write(row);
  const shows = (segment: Segment): boolean => !isSpacing(segment);
  const segments = padded.slice(padded.findIndex(shows), padded.findLastIndex(shows) + 1);
  return standsAlone(segments) ? typeset(segments) : `(${typeset(segments)})`;
}

/** Scripts belong to the last segment of their base, which keeps its role. */
function writeScripts({ base, sub = [], sup = [] }: Scripts): Segment[] {
  const segments = unresolved(base);
  const padding = segments.splice(segments.findLastIndex((segment) => !isSpacing(segment)) + 1);
  const scripts = script(sub, '_', lowered) + script(sup, '^', raised);
  const shape = /[_^].$/u.test(scripts) ? 'open' : undefined;
  const last = segments.at(-1);
  if (!last) return [...padding, { text: scripts, role: 'operand', shape }];
  if (sup.length > 0 && endsInPower(segments)) {
    return [{ text: `(${typeset(resolveRoles(segments))})${scripts}`, role: 'operand', shape }, ...padding];
  }
  const text = last.shape && last.shape !== 'open' ? `(${last.text})` : last.text;
  segments[segments.length - 1] = { text: text + scripts, role: last.role, shape, isFramed: last.isFramed };
  return segments.concat(padding);
}

/** An index of one letter needs no brackets. A power does, or `e^π/2` would be in doubt. */
function script(row: Row, mark: '_' | '^', small: (text: string) => string | undefined): string {
  if (row.length === 0) return '';
  const text = withoutFrames(typeset(write(row), true));
  const isBare = text === '∞' || (mark === '_' && /^\p{L}$/u.test(text));
  return small(text.replace(/-$/, '−')) ?? (isBare ? mark + text : `${mark}(${text})`);
}
