import {
  followsColon,
  isIntroduced,
  isMentioned,
  isMidSentence,
  isNamed,
  isSpokenOf,
  isSubject,
  type Surroundings,
} from './surroundings.js';
import type { Tag } from './tags.js';

const OPENS_CODE = /(?:^|[\s("'，、：])`$/;
const AFTER_WORD = /[a-z,] $/;
/** What stands between two tags that a sentence names together: `…`, `and`, `和`. */
const LONGEST_CONJUNCTION = 3;

/** The word that pairs an opener with its closer. */
export const nameOf = ({ text }: Tag): string =>
  /think(?:ing)?|thought|reasoning|$/.exec(text.toLowerCase())?.[0] ?? '';

/** Whether an opener in mid-answer may begin a section. */
export function mayOpen({ text }: Tag, around: Surroundings): boolean {
  const { position, after } = around;
  if (isMentioned(around) || /^[,:;)]/.test(after)) return false;
  if (!isMidSentence(around)) return true;
  // `List<Thought>` is a type, and a heading or list item may end in the name of a tag.
  return !/^<[A-Z][a-z]/.test(text) && !(position === 'markedLine' && /^\r?\n/.test(after));
}

/** Whether a closer that has no opener ends reasoning. In mid-sentence, only one that clearly breaks it off does. */
export function endsReasoning(around: Surroundings): boolean {
  const { before, after } = around;
  if (isSpokenOf(around) || isIntroduced(around)) return false;
  if (followsColon(around)) return true;
  if (!isMidSentence(around) || before.endsWith('.')) return true;
  // Chinese and Japanese put no space around a word, so there a tag that touches both sides may still be one.
  return /[!-~]$/.test(before)
    ? !/^(?: [^\sA-Z]|[.,:;?!)])/.test(after)
    : /\S$/.test(before) && /^(?:$|\s*\n|[\p{Lu}\d<])/u.test(after);
}

/** A `<final>` ends reasoning that has no closer, and stays for `dropControlTokens`, which knows its own closer. */
export const isFinal = ({ format, mayBeWord }: Tag): boolean => format.holds === 'answer' && mayBeWord;

/** Whether a tag is of a kind that ends the section that `opener` began. */
export function mayEnd(opener: Tag, { format: { holds }, closes, mayBeWord }: Tag): boolean {
  // What a token opened, only a token ends. Such reasoning may well speak of `</think>`.
  if (mayBeWord && !opener.format.mayBeWord) return false;
  if (holds === 'turn') return closes && !opener.format.mayBeWord;
  return holds === 'answer' ? !closes : holds === 'reasoning';
}

/** Whether a tag in reasoning comes where the reasoning could be speaking of it. */
export const mayBeQuoted = (before: string): boolean =>
  OPENS_CODE.test(before) || /["']$/.test(before) || followsWord(before);

export const followsWord = (before: string): boolean => AFTER_WORD.test(before);

/** Reasoning is not always sound Markdown, so only what is right around a closer shows that it is quoted. */
export function isQuoted(before: string, after: string): boolean {
  if (OPENS_CODE.test(before)) return after.startsWith('`');
  return (followsWord(before) || /[ (]["']$/.test(before)) && isNamed({ position: 'prose', before, after });
}

/** Whether the text from an opener to its closer only speaks of the two: `<think> and </think>`. */
export function namesBothTags(opener: Surroundings, between: string, after: string): boolean {
  const standsAsWord = isMidSentence(opener) ? between !== '' || opener.before.endsWith(' ') : followsColon(opener);
  if (standsAsWord && between.trim().length <= LONGEST_CONJUNCTION) return true;
  const closer: Surroundings = { position: 'prose', before: between.slice(-16), after };
  if ((followsColon(opener) && followsColon(closer)) || (followsWord(opener.before) && isNamed(closer))) return true;
  // Each begins a line that explains it: `<think> - opens⏎</think> - closes`.
  if (opener.after.startsWith(' ') && opener.after === after && between.endsWith('\n')) return isSubject(closer);
  return followsWord(closer.before) && !after.startsWith(' <') && isMentioned(closer);
}
