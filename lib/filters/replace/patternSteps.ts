/** One step of a pattern. A group has its opener as `source`, and the steps between its brackets as `steps`. */
export interface Step {
  readonly kind: 'operator' | 'character' | 'assertion' | 'reference' | 'group';
  readonly source: string;
  readonly steps: readonly Step[];
}

const OPERATOR = /\||(?:[*+?]|\{\d+(?:,\d*)?\})\??/y;
const GROUP_OPENER = /\((?:\?(?:<?[=!]|<[^>]+>|[a-z-]*:))?/y;
const ASSERTION = /[$^]|\\[bB]/y;
const REFERENCE = /\\(?:([1-9]\d*)|k<[^>]+>)/y;
const CHARACTER = /\\(?:c[A-Za-z]|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|[0-3][0-7]{0,2}|[4-7][0-7]?)|\\?[^]/y;
const UNICODE_CHARACTER = /\\[pPu]\{[^}]+\}|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|[\u{10000}-\u{10ffff}]/uy;

/** Takes a regular expression apart. The engine has already accepted it, so this only has to find where each step ends. */
export function stepsOf({ source: text, flags }: RegExp): Step[] {
  const { length, groups } = new RegExp(`|${text}`, flags).exec('') as RegExpExecArray;
  let at = 0;

  const take = (kind: Step['kind'], shape: RegExp, applies?: (found: RegExpExecArray) => boolean): Step | undefined => {
    shape.lastIndex = at;
    const found = shape.exec(text);
    if (!found || applies?.(found) === false) return undefined;
    at = shape.lastIndex;
    return { kind, source: found[0], steps: kind === 'group' ? takeSteps() : [] };
  };

  const takeClass = (): Step | undefined => {
    if (text[at] !== '[') return undefined;
    const start = at++;
    for (let depth = 1; depth > 0; at += text[at] === '\\' ? 2 : 1) {
      if (text[at] === ']') depth -= 1;
      else if (text[at] === '[' && flags.includes('v')) depth += 1;
    }
    return { kind: 'character', source: text.slice(start, at), steps: [] };
  };

  /** Takes the steps up to the end of their group, and its closing bracket. */
  const takeSteps = (): Step[] => {
    const steps: Step[] = [];
    while (at < text.length && text[at] !== ')') {
      steps.push(
        take('operator', OPERATOR) ??
          take('group', GROUP_OPENER) ??
          take('assertion', ASSERTION) ??
          // Without such a group, `\1` and `\k` are characters.
          take('reference', REFERENCE, ([, number]) => (number ? Number(number) < length : groups !== undefined)) ??
          takeClass() ??
          take('character', UNICODE_CHARACTER, () => /[uv]/.test(flags)) ??
          (take('character', CHARACTER) as Step),
      );
    }
    at += 1;
    return steps;
  };

  return takeSteps();
}
