import { binomial, COMMANDS, fraction, type Arguments } from './commands.js';
import { environment } from './environments.js';
import { characterAtom, symbolAtom } from './symbols.js';
import { atom, group, SPACE, Unconvertible, type Node, type Row, type Scripts, type Tabular } from './tree.js';

/** Deeper than any real formula, and far short of the call stack. */
const DEEPEST_NODE = 40;

const WHITE_SPACE = /\s+/y;
/** A bare `%` is a percentage, unless it looks like a comment, which would read as part of the formula. */
const CHARACTER = /(?!(?<!\d ?)%[\p{L} ]{4})[^\\{}&^_$]\p{M}*/uy;
const COMMAND = /\\(?:[a-zA-Z]+|[^])/y;
const NUMBER = /\d+(?:(?:[.,:]|\{[.,:]\}|\\[, ](?=\d{3}))\d+)*/y;
/** Words in a script with no use as variables, and the spaces between them. */
const WORDS = /(?:(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Common}])[\p{L}\p{M}](?: +(?=[\p{L}\d]))?)+/uy;
/** TeX would run `total cost` together, which nobody means. */
const SPACE_BETWEEN_WORDS = /(?<=(?<![\\a-z])[a-z]{2,20}) (?=[a-z]{3})|(?<=(?<![\\a-z])[a-z]{3,20}) (?=[a-z]{2})/iy;
const DIGRAPH = /:=|<=|>=|<<|>>|==|->|=>|\.\.\./y;
const RUN = new RegExp(`(${DIGRAPH.source})|(${NUMBER.source})|${WORDS.source}`, 'uy');
const CELL_END = /$|[}&]|\\\\|\\(?:end|cr|newline)(?![a-zA-Z])/y;
const OPTION_END = /\]/y;
const INLINE_END = /\$|\\\)/y;
const ROW_BREAK = /\\\\(?:\[-?[\d.]+ ?[a-z]{2}\])?|\\(?:cr|newline)/y;
const RULE = /\s*\\(?:hline|hdashline|(?:top|mid|bottom)rule|cline\{[\d-]+\})/y;
const INFIX = /\\(?:over|choose)(?![a-zA-Z])/y;
const SIZE = /^(?:left|right|middle|[bB]igg?[lrm]?)$/;
const DELIMITERS = new Map(Object.entries({ '.': '', '<': '⟨', '>': '⟩' }));
const RAW = /\s*\{(?:[^{}]|\{[^{}]*\})*\}/y;

/** Reads a formula as the lines of an alignment, of which most have one. */
export function parse(tex: string): Tabular {
  const parser = new Parser(tex);
  const rows = parser.rows();
  parser.expect(/$/y);
  return { type: 'table', layout: 'aligned', rows };
}

class Parser implements Arguments {
  private at = 0;
  private depth = 0;

  constructor(private readonly source: string) {}

  take(pattern: RegExp): string | undefined {
    const { source, at } = this;
    if (!this.sees(pattern)) return undefined;
    this.at = pattern.lastIndex;
    return source.slice(at, this.at);
  }

  expect(pattern: RegExp): string {
    const match = this.take(pattern);
    if (match === undefined) throw new Unconvertible();
    return match;
  }

  rows(): Row[][] {
    const rows: Row[][] = [];
    do {
      while (this.take(RULE)) rows.push([]);
      const cells = [this.row(CELL_END)];
      while (this.passes('&')) cells.push(this.row(CELL_END));
      if (cells.some((cell) => cell.length > 0)) rows.push(cells);
    } while (this.take(ROW_BREAK));
    return rows;
  }

  math(): Row {
    this.take(WHITE_SPACE);
    const node = this.node();
    if (!node) throw new Unconvertible();
    return node.type === 'group' ? node.body : [node];
  }

  optional(): Row {
    return this.take(/\s*\[/y) ? this.rowThrough(OPTION_END) : [];
  }

  raw(): string {
    return this.expect(RAW).trim().slice(1, -1);
  }

  text(): Row {
    this.expect(/\s*\{/y);
    const nodes: Node[] = [];
    while (!this.passes('}')) nodes.push(...this.nested(() => this.textNodes()));
    return nodes;
  }

  private textNodes(): Row {
    if (this.take(/[\s~]+|\\\\/y)) return [SPACE];
    if (this.take(/\$|\\\(/y)) return [group(this.rowThrough(INLINE_END))];
    if (this.sees(/\{/y)) return [group(this.text())];
    const word = this.take(/[^\\{}$\s~]+/y);
    const node = word ? atom(word) : this.command();
    return node ? [node.type === 'atom' && node.role !== 'space' ? atom(node.text) : node] : [];
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.source);
  }

  private passes(character: string): boolean {
    const isNext = this.source[this.at] === character;
    if (isNext) this.at += 1;
    return isNext;
  }

  private nested<T>(read: () => T): T {
    if (++this.depth > DEEPEST_NODE) throw new Unconvertible();
    const result = read();
    this.depth--;
    return result;
  }

  private rowThrough(end: RegExp): Row {
    const row = this.row(end);
    this.expect(end);
    return row;
  }

  private row(end: RegExp): Row {
    const nodes: Node[] = [];
    for (;;) {
      if (this.source[this.at] === ' ' && this.take(SPACE_BETWEEN_WORDS)) nodes.push(SPACE);
      this.take(WHITE_SPACE);
      if (this.sees(end)) return nodes;
      const next = this.source[this.at];
      const infix = next === '\\' && this.take(INFIX);
      if (infix)
        return [
          (infix === '\\over' ? fraction : binomial)(
            nodes,
            this.nested(() => this.row(end)),
          ),
        ];
      const side = this.passes('_') ? 'sub' : this.passes('^') && 'sup';
      const node = side ? this.script(nodes.pop(), side) : (this.run() ?? this.node());
      if (node) nodes.push(node);
    }
  }

  private script(base: Node | undefined, side: 'sub' | 'sup'): Scripts {
    const {
      base: body,
      sub,
      sup,
    }: Scripts = base?.type === 'scripts' ? base : { type: 'scripts', base: base ? [base] : [] };
    if (side === 'sub' ? sub : sup) throw new Unconvertible();
    const script = this.math();
    return { type: 'scripts', base: body, sub: side === 'sub' ? script : sub, sup: side === 'sup' ? script : sup };
  }

  /** Several characters that read as one symbol. */
  private run(): Node | undefined {
    RUN.lastIndex = this.at;
    const match = RUN.exec(this.source);
    if (!match) return undefined;
    const [text, digraph, number] = match;
    this.at += text.length;
    if (digraph) return digraph === '...' ? atom('…') : atom(digraph, 'relation');
    return atom(number && /[\\{]/.test(number) ? number.replace(/\\./g, ' ').replace(/[{}]/g, '') : text);
  }

  private node(): Node | undefined {
    return this.nested(() => {
      if (this.source[this.at] === '\\') return this.command();
      if (this.passes('{')) return group(this.braced());
      if (this.passes('~')) return SPACE;
      return characterAtom(this.expect(CHARACTER));
    });
  }

  private braced(): Row {
    const rows = this.rows();
    if (!this.passes('}')) throw new Unconvertible();
    const cells = rows[0] ?? [];
    return rows.length <= 1 && cells.length <= 1 ? (cells[0] ?? []) : [{ type: 'table', layout: 'aligned', rows }];
  }

  private command(): Node | undefined {
    const name = this.expect(COMMAND).slice(1);
    if (name === 'begin') return this.environment();

    if (SIZE.test(name)) return this.delimiter(name);
    const command = COMMANDS.get(name);
    if (command) return command(this);
    const symbol = symbolAtom(name);
    if (!symbol) throw new Unconvertible();
    return symbol;
  }

  private delimiter(size: string): Node {
    const [node, extra] = this.math();
    if (node?.type !== 'atom' || extra) throw new Unconvertible();
    const text = DELIMITERS.get(node.text) ?? node.text;
    if (/left|l$/.test(size)) return atom(text, 'open');
    if (/right|r$/.test(size)) return atom(text, 'close');
    return /middle|m$/.test(size) ? atom(text, 'relation') : node;
  }

  private environment(): Node {
    const name = this.raw();
    const node = environment(name.replace(/\*$/, ''), this, () => this.rows());
    this.expect(/\\end/y);
    if (this.raw() !== name) throw new Unconvertible();
    return node;
  }
}
