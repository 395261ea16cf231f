import { join } from './join.js';
import { isBlank, isProduct, isSingle, resolveRoles, type Piece } from './pieces.js';
import { lowered, raised, RAISED } from './styles.js';
import { writeTable } from './writeTable.js';
import type { Node, Row, Scripts } from './tree.js';

const RADICALS = new Map([
  ['', '√'],
  ['2', '√'],
  ['3', '∛'],
  ['4', '∜'],
]);

/** Writes each node of a row once, so that the work at each depth is linear. */
export const write = (row: Row): Piece[] => resolveRoles(unresolved(row));

const unresolved = (row: Row): Piece[] => row.flatMap((node, i) => writeNode(node, row[i - 1]));

function writeNode(node: Node, before: Node | undefined): Piece | Piece[] {
  switch (node.type) {
    case 'atom':
      return node;
    case 'group':
      // Braces take the space from around a lone operator, as in `1{,}000`.
      return node.body.length === 1 &&
        node.body[0]?.type === 'atom' &&
        /^(?:punctuation|relation)$/.test(node.body[0].role)
        ? { text: node.body[0].text, role: 'operand' }
        : unresolved(node.body);
    case 'box': {
      const pieces = write(node.body);
      return pieces.length <= 1 || isProduct(pieces) ? pieces : { text: join(pieces), role: 'operand', shape: 'sum' };
    }
    case 'styled': {
      const pieces = unresolved(node.body);
      const plain = join(resolveRoles(pieces));
      const text = node.style(plain);
      const only = pieces.length === 1 ? pieces[0] : undefined;
      if (node.role) return { text, role: node.role };
      if (only && !only.lines) return { ...only, text, role: text.startsWith('∤') ? 'relation' : only.role };
      if (text === plain && !/^(?:\p{L}+|C\(.*)$/u.test(text)) return pieces;
      const padding = (edge?: Piece): Piece[] => (edge && isBlank(edge) ? [edge] : []);
      const whole: Piece = { text, role: 'operand' };
      return text === plain ? [...padding(pieces[0]), whole, ...padding(pieces.at(-1))] : whole;
    }
    case 'fraction':
      return {
        text: `${operand(write(node.above), isProduct)}/${operand(write(node.below), isSingle)}`,
        role: 'operand',
        shape: 'fraction',
      };
    case 'root': {
      const index = join(write(node.index), true);
      const body = write(node.body);
      const radical = RADICALS.get(index) ?? (raised(index) && `${raised(index)}√`);
      const radicand = operand(
        body,
        (pieces) =>
          isSingle(pieces) &&
          !/[!^√]/.test(pieces.at(-1)?.text ?? '') &&
          !endsInPower(pieces) &&
          (pieces.length === 1 || pieces[0]?.role === 'open'),
      );
      return {
        text: radical ? radical + radicand : `${radicand}^(1/${index.length > 1 ? `(${index})` : index})`,
        role: 'operand',
        shape: 'root',
      };
    }
    case 'scripts':
      return writeScripts(node);
    case 'table':
      return writeTable(node, write, before?.type === 'atom' && before.role === 'open' ? before.text : undefined);
  }
}

const endsInPower = (pieces: Piece[]): boolean =>
  /\^/.test(pieces.at(-1)?.text ?? '') || RAISED.test(pieces.at(-1)?.text.slice(-1) ?? '');

function operand(row: Piece[], standsAlone: (pieces: Piece[]) => boolean): string {
  const pieces = row.slice(
    row.findIndex((piece) => !isBlank(piece)),
    row.findLastIndex((piece) => !isBlank(piece)) + 1,
  );
  return standsAlone(pieces) ? join(pieces) : `(${join(pieces)})`;
}

/** Scripts belong to the last piece of their base, which keeps its role. */
function writeScripts({ base, sub = [], sup = [] }: Scripts): Piece[] {
  const pieces = unresolved(base);
  const below = script(sub, '_', lowered);
  const above = script(sup, '^', raised);
  const scripts = below + above;
  const padding = pieces.splice(pieces.findLastIndex((piece) => !isBlank(piece)) + 1);
  const isStacked = above !== '' && endsInPower(pieces);
  const last = pieces.pop();
  if (!last) return [...padding, { text: scripts, role: 'operand' }];
  const text = isStacked || (last.shape && last.shape !== 'open') ? `(${last.text})` : last.text;
  return [
    ...pieces,
    { text: text + scripts, role: last.role, ...(/[_^].$/u.test(scripts) && { shape: 'open' as const }) },
    ...padding,
  ];
}

function script(row: Row, mark: string, small: (text: string) => string | undefined): string {
  const text = join(write(row), true);
  return (
    small(text) ?? small(text.replace(/^-|-$/, '−')) ?? (/^[\p{L}∞⊥∥]$/u.test(text) ? mark + text : `${mark}(${text})`)
  );
}
