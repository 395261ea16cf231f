import { findClosingBackticks } from '../markdown/parse/backticks.js';
import { MAY_START, mayBecomeTag, tagAt, type Tag } from './tags.js';

/** What a tag turned out to be. An `undecided` one is offered again when more text has come. */
export type TagVerdict = 'taken' | 'text' | 'undecided';

export interface TagListener {
  /** Hears all that is not taken, in order. */
  write(text: string): void;
  tag(tag: Tag): TagVerdict;
}

/** The most text that a filter holds back while it waits for a closer: about 8,000 tokens. */
export const MAX_HELD = 32_000;

/** Held text with none of these, such as `call` or `]`, is far more likely the answer's than the start of a tag. */
// oxlint-disable-next-line no-control-regex
const TAG_SIGN = /[<[【◁\ue200\x1b]/;
/** White space, a word and one character more. Of the word for "tag" in CJK scripts, that is both characters. */
const NEXT_WORD = /\s{0,8}(?:[タ标標태]|\w{0,40})([^])?/y;
/** How far past a tag a code span's closer is looked for. */
const SPAN_REACH = 400;

/**
 * Finds tags in text that arrives in slices, and holds back only what may be one. It offers each tag to its listener, and
 * while the listener decides, that tag is "on offer".
 */
export class TagScanner {
  private buffer = '';
  /** How much of the buffer has been dealt with, counting the tag on offer. */
  private at = 0;
  private source: 'open' | 'ended' | 'cutShort' = 'open';
  /** The two slices before the buffer, which hold at least its last two characters. */
  private older = '';
  private latest = '';

  constructor(private readonly listener: TagListener) {}

  add(text: string): void {
    if (this.buffer === '' && !MAY_START.test(text)) {
      this.remember(text);
      return this.listener.write(text);
    }
    this.buffer += text;
    this.scan();
  }

  holds(): boolean {
    return this.buffer !== '';
  }

  /** No more text follows, so everything held is decided. Text that was cut short loses what may have begun a tag. */
  end(how: 'ended' | 'cutShort' = 'ended'): void {
    this.source = how;
    this.scan();
    [this.source, this.buffer, this.older, this.latest] = ['open', '', '', ''];
  }

  /** The source has failed. Held text goes on only if nothing in it looks like a tag. */
  fail(): void {
    if (!TAG_SIGN.test(this.buffer)) this.end();
  }

  /** Takes back the text that it has just handed over, to read it again. `before` is what came in front of it. */
  unread(text: string, before: string): void {
    if (text.length <= this.at) this.at -= text.length;
    else [this.buffer, this.at, this.older, this.latest] = [text + this.buffer.slice(this.at), 0, '', before.slice(-2)];
  }

  /** The text after the tag on offer, to just past its first word, or `undefined` if that is still to come. */
  nextWord(): string | undefined {
    NEXT_WORD.lastIndex = this.at;
    const [word = '', last] = NEXT_WORD.exec(this.buffer) ?? [];
    return last === undefined && this.source === 'open' ? undefined : word;
  }

  /** Whether a run of so many backticks follows the tag on its line, or `undefined` if it is too early to say. */
  closesSpan(backticks: number): boolean | undefined {
    const ahead = this.buffer.slice(this.at, this.at + SPAN_REACH);
    const [line = ''] = ahead.split('\n', 1);
    const mayGrow = this.source === 'open' && line.length === ahead.length && ahead.length < SPAN_REACH;
    const closer = findClosingBackticks(line, 0, backticks);
    if (mayGrow && (closer === undefined || closer + backticks === line.length)) return undefined;
    return closer !== undefined;
  }

  /** Reads what it has not yet dealt with. After `unread` outside a `tag`, the listener calls this. */
  scan(): void {
    for (let from = this.at; from < this.buffer.length;) {
      const found = MAY_START.exec(this.buffer.slice(from));
      if (!found) break;
      const start = from + found.index;
      const next = this.offer(start, found[0].length);
      if (next === 'undecided') return this.keepFrom(start);
      from = next;
    }
    this.keepFrom(this.buffer.length);
  }

  /** Offers the tag that begins with the `length` characters at `start`, if one does. Tells where to look for the next. */
  private offer(start: number, length: number): number | 'undecided' {
    const { buffer, source } = this;
    if (this.isInSentence(start)) return start + 1;
    const isUnfinished = source !== 'ended' && (start + length === buffer.length || mayBecomeTag(buffer, start));
    if (isUnfinished && source === 'open') return 'undecided';
    const tag = tagAt(buffer, start);
    if (isUnfinished && tag?.text.length !== buffer.length - start && TAG_SIGN.test(buffer.slice(start)))
      return 'undecided';
    if (!tag) return start + 1;

    this.writeUpTo(start);
    const end = (this.at = start + tag.text.length);
    const verdict = this.listener.tag(tag);
    if (verdict === 'taken') return this.at;
    this.at = start;
    return verdict === 'text' ? end : verdict;
  }

  /** A tag that begins as a word does, such as `call:find{`, is none inside a word or a sentence. */
  private isInSentence(start: number): boolean {
    if (!/[a-z:]/.test(this.buffer.charAt(start))) return false;
    const before = start < 2 ? this.older + this.latest + this.buffer.slice(0, start) : this.buffer.slice(0, start);
    return /\w$|[a-z,] /.test(before.slice(-2));
  }

  private keepFrom(start: number): void {
    this.writeUpTo(start);
    if (start > 0) this.remember(this.buffer.slice(Math.max(0, start - 2), start));
    [this.buffer, this.at] = [this.buffer.slice(start), 0];
  }

  private remember(text: string): void {
    this.older = this.latest;
    this.latest = text;
  }

  private writeUpTo(end: number): void {
    if (end > this.at) this.listener.write(this.buffer.slice(this.at, end));
    this.at = end;
  }
}
