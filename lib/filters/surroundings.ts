import type { TagPosition } from './answerSoFar.js';
import type { AnswerWriter } from './answerWriter.js';
import type { TagScanner } from './tagScanner.js';

/** Where a tag stands, and the few characters on each side of it. */
export interface Surroundings {
  readonly position: TagPosition;
  readonly before: string;
  readonly after: string;
  /** Whether it is inside an XML element of the answer. */
  readonly isInXml?: boolean;
  /** How many characters of the answer come before it. */
  readonly length?: number;
}

const NAMES_IT = /^(?: (?:tags?|blocks?|tokens?|sections?|markers?)\b| ?(?:タグ|标签|標籤|태그))/;
const CONTINUES_SENTENCE = /^ (?:is|and|or)\b/;
const OPENING_QUOTE = /["'“‘「(*[|]$/;
const CLOSING_QUOTE = /^["'”’」)*\],|]/;
/** A dash, a bracket or a verb such as `marks`. */
const EXPLAINS_IT = /^(?:[,:;)]| [-–—(=]| (?:is|and|or|can|(?!this|thus|thanks)[a-z]{3,}s)\b)/;
const ONLY_LIST_MARKER = /(?:^|\n) *(?:[-*+]|\d+[.)]) $/;
const COLON = /(?:[:：]\*{0,2}\s+|：)$/;
const ENDS_IN_COLON = /[:：]\*{0,2}\s*$/;
const ANNOUNCES_TAG =
  /(?:\b(?:tag|token|marker|delimiter|closer|show you|(?:ends|closes|stops) .*with)\b|タグ|标[签记]|標[籤記]|태그).{0,16}$/i;
const ANNOUNCES_ANSWER =
  /\b(?:let me|let['’]s|I['’]ll|I (?:will|should|need))\b|(?:\b(?:answer|response|reply)(?: is| now)?|回答|答案|回复)\P{L}*$/iu;
const ANNOUNCES_EXAMPLE =
  /\b(?:(?:like|such as|e\.g\.,?|example,) |(?:like this|like so|example|format|syntax)\*{0,2}:\*{0,2}\s+)$/i;
/** Models reason at length, so a shorter text is more likely the start of an answer. */
const SHORTEST_REASONING = 300;

/** What surrounds the tag on offer. In code it has no surroundings, and is `text`. A backtick that nothing closes opens no code. */
export function surroundingsOf(scanner: TagScanner, answer: AnswerWriter): Surroundings | 'text' | 'undecided' {
  const { position, before, backticks, isInXml, length } = answer.place();
  if (position === 'literal') return 'text';
  const inSpan = backticks > 0 && scanner.closesSpan(backticks);
  if (inSpan) return 'text';
  const after = scanner.nextWord();
  return inSpan === undefined || after === undefined ? 'undecided' : { position, before, after, isInXml, length };
}

export const isMidSentence = ({ position }: Surroundings): boolean => position === 'prose' || position === 'markedLine';

/** Whether a tag is quoted or called a tag: `"</think>"`, `</think> tags`. */
export const isNamed = ({ before, after }: Surroundings): boolean =>
  NAMES_IT.test(after) || (OPENING_QUOTE.test(before) && CLOSING_QUOTE.test(after));

/** Whether the model writes about a tag, which then stands in its sentence as a word would. */
export function isMentioned(around: Surroundings): boolean {
  const { position, before, after } = around;
  if (isNamed(around)) return true;
  if (/\S$/.test(before)) return false;
  if (/^[,:;)]/.test(after) || (before.endsWith(', ') && after.startsWith(']'))) return true;
  // At the start of a line, ` is it` or ` and so` more likely begins a thought than goes on with a sentence.
  if (position !== 'lineStart' && CONTINUES_SENTENCE.test(after)) return true;
  return isMidSentence(around) && /^(?:[.?!]| [^\sA-Z])/.test(after);
}

/** Whether a tag reads as the subject of a sentence: `<think> is a tag`, `</think> marks the end`. */
export const isSubject = (around: Surroundings): boolean => isNamed(around) || EXPLAINS_IT.test(around.after);

/** Whether the model writes about a tag that would else be scaffolding at the start of a line too. */
export const isSpokenOf = (around: Surroundings): boolean =>
  isMentioned(around) || (!/\S$/.test(around.before) && isSubject(around));

/** Whether a token such as `<|im_end|>` is a word of a sentence or an item of a list. A template puts no space around one. */
export function namesToken(around: Surroundings): boolean {
  const { before, after } = around;
  if (isSpokenOf(around) || ONLY_LIST_MARKER.test(before)) return true;
  if (isMidSentence(around) && before.endsWith(' ') && /^\s+[^\s<{[]/.test(after)) return true;
  // After a colon, it ends the line or is a paragraph of its own.
  const standsAlone = before.endsWith(' ')
    ? /^(?:$|\r?\n)/.test(after)
    : /\n\r?\n$/.test(before) && /^(?:\s*$|\r?\n\r?\n)/.test(after);
  return standsAlone && isIntroduced(around);
}

/** Whether a token stands as a word does where no space would show it: `标记<|im_end|>表示结束`, `eos=<|im_end|>`. */
export const isWordWithoutSpaces = ({ before, after }: Surroundings): boolean =>
  /\w=$/.test(before) || (/(?:^|[\s\p{Lo}])$/u.test(before) && /^\p{Lo}/u.test(after));

/** Whether a colon leads to the tag. A lone tag is then being shown, but a pair may be real: `Let me check: <tool_call>…` */
export const followsColon = ({ before }: Pick<Surroundings, 'before'>): boolean => COLON.test(before);

/**
 * Whether a colon presents a lone closer or token to the reader. Reasoning may end in a colon too, as in `Let me answer:`.
 * The words before the colon decide if they can. Else the tag is shown, as a lost answer is worse than shown reasoning,
 * unless it stands as a template puts it: joined to the text, or between a long text's line break and a blank line.
 */
export function isIntroduced({ before, after, length = 0 }: Surroundings): boolean {
  if (!ENDS_IN_COLON.test(before)) return false;
  const clause = before.split(/[.!?]\s|[。\n]/).findLast((part) => part.trim() !== '') ?? '';
  if (ANNOUNCES_TAG.test(clause)) return true;
  if (ANNOUNCES_ANSWER.test(clause)) return false;
  const isJoined = /\S$/.test(before) ? !/^\p{P}(?<![*#])/u.test(after) : /^[\p{L}\d*#`]/u.test(after);
  const isSpacedUnevenly = /\S *\r?\n$/.test(before) && /^\r?\n\r?\n/.test(after);
  return !isJoined && !(isSpacedUnevenly && length >= SHORTEST_REASONING);
}

/** Whether even a pair of tags is being shown: inside other XML, or after words such as `like this:`. */
export const isExample = ({ before, isInXml = false }: Surroundings): boolean =>
  isInXml || ANNOUNCES_EXAMPLE.test(before);
