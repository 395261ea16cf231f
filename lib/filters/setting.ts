import type { TagPosition } from './answerSoFar.js';
import type { AnswerWriter } from './answerWriter.js';
import type { TagScanner } from './tagScanner.js';

/** Where a tag stands, and the few characters on each side of it. */
export interface Setting {
  readonly position: TagPosition;
  readonly before: string;
  readonly after: string;
  /** Whether it is inside an XML element of the answer. */
  readonly isInXml?: boolean;
}

const NAMES_IT = /^(?: (?:tags?|blocks?|tokens?|sections?|markers?)\b| ?(?:タグ|标签|標籤|태그))/;
const CONTINUES_SENTENCE = /^ (?:is|and|or)\b/;
const OPENING_QUOTE = /["'“‘「(*[]$/;
const CLOSING_QUOTE = /^["'”’」)*\],]/;
const COLON = /(?:[:：]\*{0,2}\s+|：)$/;
const ANNOUNCES_EXAMPLE =
  /\b(?:(?:like|such as|e\.g\.,?|example,) |(?:like this|like so|example|format|syntax)\*{0,2}:\*{0,2}\s+)$/i;

/** The setting of the tag on offer. In code it has none, and is `text`. A backtick that nothing closes opens no code. */
export function settingOf(scanner: TagScanner, answer: AnswerWriter): Setting | 'text' | 'undecided' {
  const { position, before, backticks, isInXml } = answer.place();
  if (position === 'literal') return 'text';
  const inSpan = backticks > 0 && scanner.closesSpan(backticks);
  if (inSpan) return 'text';
  const after = scanner.nextWord();
  return inSpan === undefined || after === undefined ? 'undecided' : { position, before, after, isInXml };
}

export const isMidSentence = ({ position }: Setting): boolean => position === 'prose' || position === 'markedLine';

/** Whether a tag is quoted or called a tag: `"</think>"`, `</think> tags`. */
export const isNamed = ({ before, after }: Setting): boolean =>
  NAMES_IT.test(after) || (OPENING_QUOTE.test(before) && CLOSING_QUOTE.test(after));

/** Whether the model writes about a tag, which then stands in its sentence as a word would. */
export function isMentioned(setting: Setting): boolean {
  const { position, before, after } = setting;
  if (isNamed(setting)) return true;
  if (/\S$/.test(before)) return false;
  if (/^[,:;)]/.test(after) || (before.endsWith(', ') && after.startsWith(']'))) return true;
  // At the start of a line, ` is it` or ` and so` more likely begins a thought than goes on with a sentence.
  if (position !== 'lineStart' && CONTINUES_SENTENCE.test(after)) return true;
  return isMidSentence(setting) && /^(?:[.?!]| [^\sA-Z])/.test(after);
}

/** Whether a colon leads to the tag. A lone tag is then being shown, but a pair may be real: `Let me check: <tool_call>…` */
export const followsColon = ({ before }: Pick<Setting, 'before'>): boolean => COLON.test(before);

/** Whether even a pair of tags is being shown: inside other XML, or after words such as `like this:`. */
export const isExample = ({ before, isInXml = false }: Setting): boolean => isInXml || ANNOUNCES_EXAMPLE.test(before);
