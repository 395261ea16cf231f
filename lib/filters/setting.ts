import type { AnswerWriter } from './answerWriter.js';
import type { TagPosition } from './answerSoFar.js';
import type { TagScanner } from './tagScanner.js';

/** Where a tag stands, and the few characters on each side of it. */
export interface Setting {
  readonly position: TagPosition;
  readonly before: string;
  readonly after: string;
}

const NAMES_IT = /^(?: (?:tags?|blocks?|tokens?|sections?|markers?)\b| ?(?:タグ|标签|標籤|태그))/;
const CONTINUES_SENTENCE = /^ (?:is|and|or)\b/;
const OPENING_QUOTE = /["'“‘「(*]$/;
const CLOSING_QUOTE = /^["'”’」)*]/;

/** The setting of the tag on offer. In code it has none, and is `text`. A backtick that nothing closes opens no code. */
export function settingOf(scanner: TagScanner<string>, answer: AnswerWriter): Setting | 'text' | 'undecided' {
  const { position, before, backticks } = answer.place();
  if (position === 'literal') return 'text';
  const inSpan = backticks > 0 && scanner.closesSpan(backticks);
  if (inSpan) return 'text';
  const after = scanner.nextWord();
  return inSpan === undefined || after === undefined ? 'undecided' : { position, before, after };
}

export const isMidSentence = ({ position }: Setting): boolean => position === 'prose' || position === 'markedLine';

/** Whether the model writes about a tag, which then stands in its sentence as a word would. */
export function isMentioned(setting: Setting): boolean {
  const { position, before, after } = setting;
  if (NAMES_IT.test(after) || (OPENING_QUOTE.test(before) && CLOSING_QUOTE.test(after))) return true;
  if (/\S$/.test(before)) return false;
  if (/^[,:;)]/.test(after)) return true;
  // At the start of a line, ` is it` or ` and so` more likely begins a thought than goes on with a sentence.
  if (position !== 'lineStart' && CONTINUES_SENTENCE.test(after)) return true;
  return isMidSentence(setting) && /^(?:[.?!]| [^\sA-Z])/.test(after);
}
