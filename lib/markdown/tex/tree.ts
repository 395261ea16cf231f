/** What a symbol does, which decides the space around it. A `bar` may open or close; a `gap` parts two statements. */
export type Role =
  | 'operand'
  | 'binary'
  | 'relation'
  | 'open'
  | 'close'
  | 'bar'
  | 'punctuation'
  | 'function'
  | 'largeOperator'
  | 'space'
  | 'gap'
  | 'tag';

export interface Atom {
  readonly type: 'atom';
  readonly text: string;
  readonly role: Role;
}

export interface Tabular {
  readonly type: 'table';
  readonly layout: 'aligned' | 'array' | 'cases' | 'matrix';
  /** An empty row is a horizontal rule. */
  readonly rows: readonly (readonly Row[])[];
  /** The columns that have a vertical rule before them. */
  readonly ruled?: ReadonlySet<number>;
}

export interface Scripts {
  readonly type: 'scripts';
  readonly base: Row;
  readonly sub?: Row | undefined;
  readonly sup?: Row | undefined;
}

export type Node =
  | Atom
  | Tabular
  | Scripts
  | { readonly type: 'group'; readonly body: Row }
  | { readonly type: 'box'; readonly body: Row; readonly isFramed?: true }
  | { readonly type: 'fraction'; readonly above: Row; readonly below: Row }
  | { readonly type: 'root'; readonly index: Row; readonly body: Row }
  /** Its body, restyled (a font, an accent) and set as one symbol. */
  | { readonly type: 'styled'; readonly body: Row; readonly style: (text: string) => string; readonly role?: Role };

export type Row = readonly Node[];

export const atom = (text: string, role: Role = 'operand'): Atom => ({ type: 'atom', text, role });
export const SPACE = atom(' ', 'space');
export const GAP = atom('  ', 'gap');
export const group = (body: Row): Node => ({ type: 'group', body });
export const fenced = (open: string, body: Row, close: string): Node =>
  group([atom(open, 'open'), ...body, atom(close, 'close')]);

/** Thrown from any depth at TeX that is malformed or has no faithful Unicode form. */
export class Unconvertible extends Error {}
