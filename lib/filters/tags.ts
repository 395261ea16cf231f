import { FORMATS, TAG_STARTS, type Format } from './formats.js';
import { mayBecome, startOf } from './mayBecome.js';

/** One piece of scaffolding as the model wrote it, such as `<think>`, `[/THINK]` or `<|im_end|>`. */
export interface Tag {
  readonly text: string;
  readonly format: Format;
  readonly closes: boolean;
  /** Whether an answer could have it for its own reasons. One with bars, such as `<｜DSML｜invoke>`, is a token. */
  readonly mayBeWord: boolean;
}

/** Finds where a tag may begin, also if the text ends in the middle of that beginning. */
export const MAY_START = new RegExp(
  TAG_STARTS.map((start) => {
    const [first = '', ...rest] = Array.from(start, (char) => char.replace(/[[\]{]/, '\\$&'));
    return (/^\w/.test(first) ? '\\b' : '') + first + rest.map((char) => `(?:${char}|$)`).join('');
  }).join('|'),
);

interface Pattern {
  readonly format: Format;
  readonly closes: boolean;
  readonly whole: RegExp;
  readonly start: RegExp;
}

/** The patterns that can match a text, by its first characters. A reply with no tag never pays for building them. */
const byBeginning = new Map<string, readonly Pattern[]>();

function patternsFor(beginning: string): readonly Pattern[] {
  let patterns = byBeginning.get(beginning);
  if (patterns) return patterns;
  patterns =
    beginning === ''
      ? FORMATS.flatMap((format) => [...patternOf(format, false), ...patternOf(format, true)])
      : patternsFor(beginning.slice(0, -1)).filter(({ start }) => mayBecome(beginning, [start]));
  byBeginning.set(beginning, patterns);
  return patterns;
}

function patternOf(format: Format, closes: boolean): Pattern[] {
  const tag = closes ? format.closes : format.opens;
  return tag ? [{ format, closes, whole: new RegExp(tag, `${tag.flags}y`), start: startOf(tag) }] : [];
}

/** The second character counts only if it is ASCII, so that the cache stays small. */
const patternsAt = (text: string, at: number): readonly Pattern[] =>
  patternsFor(text.slice(at, at + (text.charCodeAt(at + 1) < 0x80 ? 2 : 1)));

/** The tag that begins at an offset, if one does. */
export function tagAt(text: string, at: number): Tag | undefined {
  for (const { whole, format, closes } of patternsAt(text, at)) {
    whole.lastIndex = at;
    const found = whole.exec(text)?.[0];
    if (found) return { text: found, format, closes, mayBeWord: format.mayBeWord === true && !/[|｜]/.test(found) };
  }
  return undefined;
}

/** Whether the text from an offset to its end may still become a tag, or a longer one. */
export function mayBecomeTag(text: string, at: number): boolean {
  const starts = patternsAt(text, at).map(({ start }) => start);
  return mayBecome(text.slice(at), starts);
}
