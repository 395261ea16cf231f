import { ACCENTS, alphabet, boldLetters, onEach } from './styles.js';
import { atom, fenced, group, SPACE, Unconvertible, type Node, type Role, type Row } from './tree.js';

/** Reads what follows a command's name. */
export interface Arguments {
  math(): Row;
  text(): Row;
  /** An argument in square brackets, or nothing. */
  optional(): Row;
  /** The source of an argument in braces. */
  raw(): string;
  /** Passes over a match of a sticky pattern, if one is next. */
  take(pattern: RegExp): string | undefined;
}

/** Gives nothing if the command changes only how the formula looks. */
type Command = (read: Arguments) => Node | undefined;

const COMMA = [atom(',', 'punctuation')];
const STRUCK = onEach('\u0336');
const STAR = /\*/y;
const LENGTH = /\s*-?[\d.]+\s*[a-z]{2}/y;

const styled = (body: Row, style: (text: string) => string, role?: Role): Node => ({
  type: 'styled',
  body,
  style,
  ...(role && { role }),
});
const restyle =
  (style: (text: string) => string, role?: Role): Command =>
  (read) =>
    styled(read.math(), style, role);
const withRole = (role: Role): Command => restyle((text) => text, role);
const between =
  (open: string, close: string): Command =>
  (read) =>
    fenced(open, read.math(), close);
const skipping =
  (pattern: RegExp, command: Command): Command =>
  (read) => {
    read.take(pattern);
    return command(read);
  };
/** Drops an argument that holds a colour, a size or a name. */
const afterSetting =
  (command: Command): Command =>
  (read) => {
    read.raw();
    return command(read);
  };
const nothing: Command = () => undefined;
const contents: Command = (read) => group(read.math());

export const fraction = (above: Row, below: Row): Node => ({ type: 'fraction', above, below });
export const binomial = (n: Row, k: Row): Node =>
  styled([fenced('C(', [...n, ...COMMA, ...k], ')')], (text) => text, 'operand');

const stacked =
  (side: 'sub' | 'sup'): Command =>
  (read) => {
    const script = read.math();
    return { type: 'scripts', base: read.math(), [side]: script };
  };

const labelledArrow =
  (before: string, after: string, bare: string): Command =>
  (read) => {
    const below = read.optional();
    const above = read.math();
    const label = above.length > 0 && below.length > 0 ? [...above, ...COMMA, ...below] : [...above, ...below];
    return styled(label, (text) => (text ? `${before}(${text})${after}` : bare), 'relation');
  };

const brace =
  (script: RegExp): Command =>
  (read) => {
    const body: Node = { type: 'box', body: read.math() };
    if (!read.take(script)) return body;
    return group([fenced('(', [body], ')'), styled(read.math(), (label) => ` [${label}]`)]);
  };

const derivative =
  (d: string): Command =>
  (read) => {
    const order = read.take(/\[\w\]/y);
    const sup = order ? [atom(order.charAt(1))] : [];
    const top: Node = { type: 'scripts', base: [atom(d)], sup };
    const first = read.math();
    const [of, by] = read.take(/\s*(?=\{)/y) === undefined ? [[], first] : [first, read.math()];
    return fraction([top, { type: 'box', body: of }], [atom(d), { type: 'scripts', base: by, sup }]);
  };

const negated: Command = (read) =>
  styled(read.math(), (text) => {
    if (text.length !== 1) throw new Unconvertible();
    return `${text === '|' ? '∣' : text}\u0338`.normalize();
  });

const DEFINITIONS: Record<string, Command> = {
  'frac dfrac tfrac cfrac nicefrac sfrac': (read) => fraction(read.math(), read.math()),
  'binom dbinom tbinom': (read) => binomial(read.math(), read.math()),
  sqrt: (read) => ({ type: 'root', index: read.optional(), body: read.math() }),
  'text textrm textbf textit textsf texttt textnormal textup textsc textsl emph mbox hbox': (read) =>
    group(read.text()),
  'fbox framebox': (read) => ({ type: 'box', body: read.text(), isFramed: true }),
  textsuperscript: (read) => ({ type: 'scripts', base: [], sup: read.text() }),
  textsubscript: (read) => ({ type: 'scripts', base: [], sub: read.text() }),
  'mathrm mathit mathsf mathtt mathnormal mathord': restyle((text) => text),
  'mathbf boldsymbol bm pmb bold': restyle(boldLetters),
  'mathbb Bbb mathds mathbbm': restyle(alphabet('opf')),
  'mathcal mathscr': restyle(alphabet('scr')),
  mathfrak: restyle(alphabet('fr')),
  'cancel bcancel xcancel sout': restyle(STRUCK),
  underline: restyle((text) => (text ? onEach('\u0332')(text) : '____')),
  not: negated,
  cancelto: (read) => ({ type: 'scripts', sup: [atom('→'), ...read.math()], base: [styled(read.math(), STRUCK)] }),
  operatorname: skipping(STAR, withRole('function')),
  mathop: withRole('largeOperator'),
  mathbin: withRole('binary'),
  mathrel: withRole('relation'),
  boxed: (read) => {
    const body = read.math();
    return body.length > 0 ? { type: 'box', body, isFramed: true } : atom('□');
  },
  'overset stackrel': stacked('sup'),
  underset: stacked('sub'),
  overbrace: brace(/\s*\^/y),
  underbrace: brace(/\s*_/y),
  xrightarrow: labelledArrow('—', '→', '→'),
  xleftarrow: labelledArrow('←', '—', '←'),
  xleftrightarrow: labelledArrow('←', '→', '↔'),
  xRightarrow: labelledArrow('=', '⇒', '⇒'),
  xrightleftharpoons: labelledArrow('⇌', '', '⇌'),
  xlongequal: labelledArrow('=', '=', '='),
  pmod: (read) => group([SPACE, styled(read.math(), (text) => `(mod ${text})`)]),
  tag: skipping(STAR, (read) => styled(read.text(), (text) => `(${text})`, 'tag')),
  'bra Bra': between('⟨', '|'),
  'ket Ket': between('|', '⟩'),
  'braket Braket': (read) => {
    const bra = read.math();
    return fenced('⟨', read.take(/(?=\{)/y) === undefined ? bra : [...bra, atom('|', 'bar'), ...read.math()], '⟩');
  },
  abs: between('|', '|'),
  norm: between('‖', '‖'),
  dv: derivative('d'),
  pdv: derivative('∂'),
  'textcolor colorbox': afterSetting(contents),
  'color label vspace vphantom': afterSetting(nothing),
  'hspace mspace phantom hphantom': skipping(
    STAR,
    afterSetting(() => SPACE),
  ),
  'kern mkern hskip mskip': skipping(LENGTH, () => SPACE),
  'substack smash mathclap mathllap mathrlap ensuremath': contents,
  [`! / - hfill displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag strut mathstrut allowbreak
    negthinspace rm bf it sf tt tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge`]: nothing,
};

export const COMMANDS: ReadonlyMap<string, Command> = new Map([
  ...Object.entries(DEFINITIONS).flatMap(([names, command]) =>
    names.split(/\s+/).map((name) => [name, command] as const),
  ),
  ...Array.from(ACCENTS, ([name, style]) => [name, restyle(style, 'operand')] as const),
]);
