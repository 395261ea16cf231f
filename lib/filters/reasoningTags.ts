import type { TagPosition } from './answerSoFar.js';

const NAMESPACE = '(?:[a-z]{1,8}:)?';
const NAME = `${NAMESPACE}(?:think|thinking|thought|reasoning)`;
const ATTRIBUTES = '[ \\t][^<>\\n]{0,200}';

const TAG = new RegExp(`</?${NAME}(?:${ATTRIBUTES})?(?<!/)>`, 'iy');
const UNFINISHED_TAG = new RegExp(`</?(?:${NAMESPACE}[a-z]{0,9}|${NAME}${ATTRIBUTES})$`, 'iy');

/** The most text after a tag that it takes to tell a use from a mention. */
const LOOKAHEAD = 12;
const UNFINISHED_WORD = /^(?:\n| ?[タ标標태]?| [a-z]{1,8})$/;
/** What follows a tag that is the subject of its sentence. */
const TALKS_ABOUT_IT = /^(?:[,:;)]| (?:tags?|blocks?|tokens?|sections?|is|and|or)\b| ?(?:タグ|标签|標籤|태그))/;
/** Scripts with letter case put a space after a word, so a tag that touches one is no word of the sentence. */
const TOUCHES_WORD = /^[\p{Lu}\p{Ll}\d]/u;
const WORD_ON_NEXT_LINE = /^\n[\p{L}\p{N}*#-]/u;

export interface Tag {
  readonly name: string;
  readonly closes: boolean;
  readonly end: number;
  /** The first few characters after it. */
  readonly after: string;
}

/** The reasoning tag at `at`, if there is one. With `more` text to come, it may be too early to say. */
export function tagAt(text: string, at: number, more: boolean): Tag | 'undecided' | undefined {
  TAG.lastIndex = UNFINISHED_TAG.lastIndex = at;
  if (!TAG.test(text)) return more && UNFINISHED_TAG.test(text) ? 'undecided' : undefined;
  const end = TAG.lastIndex;
  const [name = ''] = /[a-z:]+/.exec(text.slice(at, end).toLowerCase()) ?? [];
  return { name, closes: text[at + 1] === '/', end, after: text.slice(end, end + LOOKAHEAD) };
}

/** Whether more text could change what `isMarkup` says. */
export const needsMore = ({ after }: Tag): boolean => UNFINISHED_WORD.test(after) || /^\n?[\ud800-\udbff]$/.test(after);

/** Whether a tag in the answer is the model's own markup, and not something that it is writing about. */
export function isMarkup({ closes, after }: Tag, place: TagPosition): boolean {
  // At the start of a line, ` is it` or ` and so` more likely begins a thought than goes on with a sentence.
  if (place === 'lineStart' && /^ (?:is|and|or)\b/.test(after)) return true;
  if (place === 'literal' || TALKS_ABOUT_IT.test(after)) return false;
  if (place === 'lineStart') return true;
  if (closes) return false;
  return place === 'sentenceStart' || TOUCHES_WORD.test(after) || (place === 'prose' && WORD_ON_NEXT_LINE.test(after));
}
