// The texts that the benchmarks stream.
import { generateReply } from '../soak/replies.js';
import { readReplies } from '../support/readReplies.js';
import { flags, orQuit } from './flags.js';

export interface Reply {
  readonly text: string;
  readonly tokens: readonly string[];
}

/** Tokens of up to four characters and a space, much as a model's are. */
export const tokenized = (text: string): Reply => ({ text, tokens: text.match(/ ?[!-~]{1,4}|[^]/gu) ?? [] });

const file = flags.replies;
export const TEXTS: readonly string[] = file
  ? orQuit(() => readReplies(file)).map(({ text }) => text)
  : Array.from({ length: 100 }, (_, seed) => generateReply(seed).parts[0]!);

const meanLength = Math.round(TEXTS.reduce((sum, text) => sum + text.length, 0) / TEXTS.length);
export const ABOUT_TEXTS = `${TEXTS.length} ${file ? 'given' : 'generated'} replies, ${meanLength} characters on average`;
