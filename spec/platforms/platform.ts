import type { Content } from '../../lib/model/messages.js';
import type { Meant, Run, Terms } from './formatting.js';

/** How a platform treats the content of one message. Nothing here shares code with the channels. */
export interface Platform {
  /** Why the platform would refuse the content, change it or act on it. Each reads `kind` or `kind: detail`. */
  violations(content: Content): string[];
  /** The text that a reader sees. */
  read(content: Content): string;
  /** The same text with its formatting. */
  runs(content: Content): Run[];
  /** Which of the formatting that was meant it is able to show. */
  readonly terms: (meant: Meant) => Terms;
  /** The targets of the links that show only a label. */
  links(content: Content): string[];
}

export const atMost = (kind: string, size: number, max: number): string[] =>
  size > max ? [`${kind}: ${size} of ${max}`] : [];

/** One violation for each kind whose pattern occurs in the text. */
export const occurrences = (text: string, patterns: Record<string, RegExp>): string[] =>
  Object.entries(patterns).flatMap(([kind, pattern]) => {
    const found = pattern.exec(text);
    return found ? [`${kind}: ${JSON.stringify(found[0])}`] : [];
  });

export const codePoints = (text: string): number => Array.from(text).length;

export const textViolations = (text: string): string[] =>
  occurrences(text, { blank: /^[\s\u200b-\u200f\u2060]*$/, 'lone surrogate': /\p{Surrogate}/u });

export const noEntities = ({ entities = [] }: Content): string[] => atMost('entities', entities.length, 0);
