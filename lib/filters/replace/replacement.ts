import { describeType } from '../../support/describe.js';
import { refuse } from '../../support/options.js';

/** Markdown to write in place of a match, or a function that gives it. Both are as in `String.prototype.replaceAll`. */
// oxlint-disable-next-line typescript/no-explicit-any -- The arguments depend on the pattern's groups.
export type Replacement = string | ((match: string, ...rest: any[]) => string);

/** The text in which a match was found. */
export interface Searched {
  /** What lies before the start of the string that was searched. */
  readonly earlier: string;
  /** The Markdown that shows as the characters between two indices of that string. */
  markdownOf(from: number, to: number): string;
}

export type Replace = (match: RegExpExecArray, searched: Searched) => string;

export function readReplacement(replacement: Replacement): Replace {
  if (typeof replacement === 'function') return (match, searched) => call(replacement, match, searched);
  if (typeof replacement !== 'string') refuse('replacement', 'a string or a function', replacement);
  if (/\$[`']/.test(replacement.replaceAll('$$', ''))) {
    throw new RangeError(
      "replacement must be free of $` and $', which stand for all the text around a match. Write $$ for a dollar sign.",
    );
  }
  return (match, searched) => fillIn(replacement, match, searched);
}

function call(replace: Exclude<Replacement, string>, match: RegExpExecArray, searched: Searched): string {
  const { 0: text, index, input, groups } = match;
  const { earlier } = searched;
  const end = index + text.length;
  const named = groups ? [groups] : [];
  const result: unknown = replace(
    text,
    ...match.slice(1),
    earlier.length + index,
    earlier + input.slice(0, end),
    ...named,
  );
  // A match that the function leaves as it is keeps its escapes.
  if (result === text) return searched.markdownOf(index, end);
  if (typeof result === 'string' || typeof result === 'number') return String(result);
  throw new TypeError(
    `The function of replaceText must return a string, but it returned ${describeType(result)}. ` +
      'To keep a match, return it. To wait for a promise, use mapText.',
  );
}

/** A group is inserted with its escapes, or else the `\*a\*` in one would turn into emphasis. */
function fillIn(template: string, match: RegExpExecArray, searched: Searched): string {
  const indices = match.indices as RegExpIndicesArray;
  const insert = (range: [number, number] | undefined): string => (range ? searched.markdownOf(...range) : '');
  const isGroup = (digits: string): boolean => Number(digits) > 0 && Number(digits) < match.length;
  const marks = match.groups ? /\$(?:[$&]|\d\d?|<[^>]*>)/g : /\$(?:[$&]|\d\d?)/g;

  return template.replace(marks, (mark) => {
    const name = mark.slice(1);
    if (name === '$') return '$';
    if (name === '&') return insert(indices[0]);
    if (name.startsWith('<')) return insert(indices.groups?.[name.slice(1, -1)]);
    if (isGroup(name)) return insert(indices[Number(name)]);
    // With fewer than twelve groups, `$12` is the first group and a 2.
    return isGroup(name.charAt(0)) ? insert(indices[Number(name[0])]) + name.slice(1) : mark;
  });
}
