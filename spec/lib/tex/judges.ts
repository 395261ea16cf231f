import { decodeHTMLStrict } from 'entities/decode';
import temml from 'temml';

/** The text of Temml's MathML, with the characters that it draws rather than writes. */
export const temmlText = (tex: string) =>
  decodeHTMLStrict(
    temml
      .renderToString(tex, { displayMode: true, throwOnError: true })
      .replace(/<mfrac linethickness="0px">/g, 'C')
      .replace(/<mfrac[^>]*>/g, '/')
      .replace(/<m(?:sqrt|root)[^>]*>/g, '√')
      .replace(/<[^>]*>/g, ''),
  );

export const TWINS = new Map(
  Array.from('−- ∗* ⋅· ∙• ⁄/ ∣| ⟹⇒ ⟶→ ⟵← ⟷↔ ⟸⇐ ⟺⇔ ⟼↦ ∘° ⊤T ⟂⊥ ϵε ⊺T ≆≇ ∶: ⩽≤ ⩾≥ ⪯≼ ⪰≽ ⌀∅ ∥‖'.split(' '), ([a, b]) => [
    a,
    b,
  ]),
);

/** The digits, letters and operators of a text, sorted, whatever their size and font. A product's dot may be added. */
export const inventory = (text: string) =>
  Array.from(
    text.replace(/∛/g, '3√').replace(/∜/g, '4√').normalize('NFKD').replace(/ħ/g, 'h'),
    (c) => TWINS.get(c) ?? c,
  )
    .filter((c) => /[\p{L}\p{N}\p{Sm}/*!%°-]/u.test(c) && !/[|ˆˇ~⎧-⎩]/.test(c))
    .sort()
    .join('');

/**
 * Works out written arithmetic as a careless reader would: things side by side bind tighter than a slash or a root.
 * So `1/2x` is 1/(2x) and `√2x` is √(2x).
 */
export function evaluate(written: string, variables: Record<string, number>): number {
  const tokens = written
    .replace(/[⁰¹²³⁴-⁾ˣʸ]+/g, (power) => `^(${power})`)
    .replace(/\d*[½⅓⅔¼¾]/g, (mixed) => `(0${mixed.slice(0, -1)}+${mixed.slice(-1)})`.replace('+', ' + '))
    .normalize('NFKD')
    .match(/\d+|\S/g)!;
  const take = (...wanted: string[]) => wanted.includes(tokens[0]!) && tokens.shift();
  const sum = (): number => {
    let value = term();
    for (let sign; (sign = take('+', '−'));) value += sign === '+' ? term() : -term();
    return value;
  };
  const term = (): number => {
    let value = run();
    for (let by; (by = take('×', '/', '⁄'));) value = by === '×' ? value * run() : value / run();
    return value;
  };
  const run = (): number => {
    let value = take('−') ? -run() : touching();
    while (take('·')) value *= touching();
    return value;
  };
  const touching = (): number => {
    if (take('√')) return Math.sqrt(touching());
    let value = primary();
    if (take('^')) value **= primary();
    return /^[\w(√]/.test(tokens[0] ?? '') ? value * touching() : value;
  };
  const primary = (): number => {
    const token = tokens.shift()!;
    if (token !== '(') return variables[token] ?? Number(token);
    const value = sum();
    return take(')') ? value : NaN;
  };
  const value = sum();
  return tokens.length === 0 ? value : NaN;
}
