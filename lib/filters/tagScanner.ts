import { findClosingBackticks } from '../markdown/parse/backticks.js';

/** The tags that a filter looks for. A tag is any short run of scaffolding, such as `<think>` or `[THINK]`. */
export interface TagSyntax<Kind extends string> {
  /** Any character that a tag can begin with. */
  readonly start: RegExp;
  /** Matches, to the end of the text, whatever may still become a tag or a longer one. */
  readonly unfinished: RegExp;
  readonly kinds: readonly (readonly [Kind, RegExp])[];
}

/** The patterns of each kind are tried in order. All of them have a bounded length, which keeps the scan linear. */
export function tagSyntax<Kind extends string>(
  start: RegExp,
  unfinished: readonly RegExp[],
  kinds: Record<Kind, readonly RegExp[]>,
): TagSyntax<Kind> {
  return {
    start,
    unfinished: new RegExp(`(?:${unfinished.map(({ source }) => source).join('|')})$`, 'iy'),
    kinds: (Object.keys(kinds) as Kind[]).flatMap((kind) =>
      kinds[kind].map((pattern) => [kind, new RegExp(pattern, `${pattern.flags}y`)] as const),
    ),
  };
}

/** What a tag turned out to be. An `undecided` one is offered again when more text has come. */
export type TagVerdict = 'taken' | 'text' | 'undecided';

export interface TagListener<Kind extends string> {
  /** Hears all that is not taken, in order. */
  write(text: string): void;
  tag(kind: Kind, tag: string): TagVerdict;
}

/** White space, a word and one character more. Of the word for "tag" in CJK scripts, that is both characters. */
const NEXT_WORD = /\s{0,8}(?:[タ标標태]|\w{0,40})([^])?/y;
/** How far past a tag a code span's closer is looked for. */
const SPAN_REACH = 400;

/** Finds tags in text that arrives in slices, and holds back only what may be one. */
export class TagScanner<Kind extends string> {
  private buffer = '';
  /** How much of the buffer has been dealt with, counting the tag on offer. */
  private at = 0;
  private hasMore = true;
  private isCutShort = false;

  constructor(
    private readonly syntax: TagSyntax<Kind>,
    private readonly listener: TagListener<Kind>,
  ) {}

  add(text: string): void {
    if (this.buffer === '' && !this.syntax.start.test(text)) return this.listener.write(text);
    this.buffer += text;
    this.scan();
  }

  holds(): boolean {
    return this.buffer !== '';
  }

  /** No more text follows, so everything held is decided. */
  end(): void {
    this.hasMore = false;
    this.scan();
    this.hasMore = true;
  }

  /** The same for text that broke off, whose last characters are dropped if they may have begun a tag. */
  cutShort(): void {
    this.isCutShort = true;
    this.end();
    this.isCutShort = false;
    this.buffer = '';
  }

  /** Takes back the text that it has just handed over, to read it again. */
  unread(text: string): void {
    if (text.length <= this.at) this.at -= text.length;
    else [this.buffer, this.at] = [text + this.buffer.slice(this.at), 0];
  }

  /** The text after the tag on offer, to just past its first word, or `undefined` if that is still to come. */
  nextWord(): string | undefined {
    NEXT_WORD.lastIndex = this.at;
    const [word = '', last] = NEXT_WORD.exec(this.buffer) ?? [];
    return last === undefined && this.hasMore ? undefined : word;
  }

  /** Whether a run of so many backticks follows the tag on its line, or `undefined` if it is too early to say. */
  closesSpan(backticks: number): boolean | undefined {
    const ahead = this.buffer.slice(this.at, this.at + SPAN_REACH);
    const [line = ''] = ahead.split('\n', 1);
    const mayGrow = this.hasMore && line.length === ahead.length && ahead.length < SPAN_REACH;
    const closer = findClosingBackticks(line, 0, backticks);
    if (mayGrow && (closer === undefined || closer + backticks === line.length)) return undefined;
    return closer !== undefined;
  }

  private scan(): void {
    for (let from = this.at; from < this.buffer.length;) {
      const distance = this.buffer.slice(from).search(this.syntax.start);
      if (distance < 0) break;
      const start = from + distance;
      const verdict = this.offer(start);
      if (verdict === 'undecided') {
        [this.buffer, this.at] = [this.buffer.slice(start), 0];
        return;
      }
      from = verdict === 'taken' ? this.at : start + 1;
    }
    this.writeUpTo(this.buffer.length);
    [this.buffer, this.at] = ['', 0];
  }

  private offer(start: number): TagVerdict {
    const { unfinished, kinds } = this.syntax;
    unfinished.lastIndex = start;
    if ((this.hasMore || this.isCutShort) && unfinished.test(this.buffer)) {
      this.writeUpTo(start);
      return 'undecided';
    }
    for (const [kind, pattern] of kinds) {
      pattern.lastIndex = start;
      const tag = pattern.exec(this.buffer)?.[0];
      if (tag === undefined) continue;
      this.writeUpTo(start);
      this.at += tag.length;
      const verdict = this.listener.tag(kind, tag);
      if (verdict === 'text') this.at = start;
      return verdict;
    }
    return 'text';
  }

  private writeUpTo(end: number): void {
    if (end > this.at) this.listener.write(this.buffer.slice(this.at, end));
    this.at = end;
  }
}
