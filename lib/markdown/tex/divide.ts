/** What makes each half of a formula that is cut a formula again. */
interface Division {
  readonly closer: string;
  readonly opener: string;
  /** Whether it falls between rows or terms, so that the halves read as they did together. */
  readonly isClean: boolean;
}

const DELIMITER = /^(?:\$\$?|\\[([])?/;
const BEGIN = String.raw`\\begin\{(?:array\}\{[^{}]*|[a-z]+\*?)\}`;
const OPENING = new RegExp(String.raw`${DELIMITER.source}(?:\s*${BEGIN})*`);
const CLOSING = /(?:\\end\{[a-z]+\*?\}\s*){0,3}(?:\$\$?|\\[)\]])?$/;
const LONGEST_CLOSING = 100;
const TOKEN = new RegExp(String.raw`${BEGIN}|\\end\{[a-z]+\*?\}|\\[A-Za-z]+|\\.|[{}]`, 'g');
const OPERATOR = /^(?:[=+<>-]|\\(?:approx|cdot|times|[lg]eq?|q?quad|Rightarrow)\b)/;

/** The `$`, `$$`, `\(` or `\[` that a formula begins with. An environment or a bare command has none. */
export const delimiterOf = (source: string): string => DELIMITER.exec(source)?.[0] ?? '';

/** Where a formula's content lies, within its delimiters and the environments that hold all of it. */
export const contentRange = (source: string): { from: number; to: number } => ({
  from: OPENING.exec(source)?.[0].length ?? 0,
  to: source.length - (CLOSING.exec(source.slice(-LONGEST_CLOSING))?.[0].length ?? 0),
});

/** How many environments a text begins and does not end. */
export const openEnvironments = (tex: string): number => tex.split('\\begin{').length - tex.split('\\end{').length;

/** A quick first look, since dividing reads all of `head`. */
export const mayDivideCleanly = (head: string, tail: string): boolean => head.endsWith('\\\\') || OPERATOR.test(tail);

/** Divides a formula between `head`, which begins with its delimiter, and `tail`. */
export function divide(head: string, tail: string): Division {
  const environments: string[] = [];
  let groups = 0;
  for (const [token] of head.matchAll(TOKEN)) {
    if (token.startsWith('\\begin{')) environments.push(token);
    else if (token.startsWith('\\end{')) environments.pop();
    else if (token === '{' || token === '\\left') groups += 1;
    else if (token === '}' || token === '\\right') groups -= 1;
  }
  const delimiter = delimiterOf(head);
  const ends = environments.toReversed().map((begin) => begin.slice(0, begin.indexOf('}') + 1).replace('begin', 'end'));
  const space = delimiter === '$' || delimiter + ends.join('') === '' ? '' : ' ';
  const betweenTerms = environments.length === 0 && OPERATOR.test(tail) && !/[_^]$/.test(head.slice(-1));
  return {
    closer: space + ends.join('') + delimiter.replace('(', ')').replace('[', ']'),
    opener: delimiter + environments.join('') + space,
    isClean: groups === 0 && (head.endsWith('\\\\') || betweenTerms),
  };
}
