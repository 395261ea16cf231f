import { refuse } from '../../support/options.js';
import { partialPattern, TEXT_TO_COME } from './partialPattern.js';

const LOOKBEHIND = 1000;

/** Where the next match begins, or may begin once more text has come. */
export interface Candidate {
  readonly start: number;
  readonly isDecided: boolean;
}

/** What `replaceText` looks for. It keeps nothing from one search to the next, so all subscriptions share it. */
export class Pattern {
  /** How many characters before a match it can see. `\b` and `^` need one, which may be a surrogate pair. */
  readonly context: number;
  private readonly whole: RegExp;
  private readonly partial: RegExp;

  constructor(pattern: string | RegExp) {
    const isText = typeof pattern === 'string' && pattern !== '';
    if (!isText && !(pattern instanceof RegExp)) refuse('pattern', 'a RegExp or a string that is not empty', pattern);
    const given = typeof pattern === 'string' ? new RegExp(pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')) : pattern;
    const flags = given.flags.replace(/[dgy]/g, '');
    this.whole = new RegExp(given.source, `${flags}dg`);
    this.partial = partialPattern(given);
    this.context = /\(\?<[=!]/.test(given.source) ? LOOKBEHIND : 2;
  }

  /** The first match from an index on, in a text that is complete. */
  match(text: string, from: number): RegExpExecArray | undefined {
    this.whole.lastIndex = from;
    return this.whole.exec(text) ?? undefined;
  }

  /** Returns a search of a text that will go on. At its very end a match may always begin. */
  searchSoFar(text: string): (from: number) => Candidate {
    const subject = text + TEXT_TO_COME;
    return (from) => {
      this.partial.lastIndex = from;
      const start = Math.min(text.length, this.partial.exec(subject)?.index ?? Infinity);
      return { start, isDecided: start < text.length && this.partial.lastIndex <= text.length };
    };
  }

  /** Where the search goes on after an empty match, which would otherwise be found for ever. */
  indexAfter(text: string, index: number): number {
    return index + ((text.codePointAt(index) ?? 0) > 0xffff && /[uv]/.test(this.whole.flags) ? 2 : 1);
  }
}
