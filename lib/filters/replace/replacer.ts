import type { Reading } from '../../markdown/document/reading.js';
import { withoutHalfPair } from '../../support/text.js';
import type { Pattern } from './pattern.js';
import { Regions } from './regions.js';
import type { Replace } from './replacement.js';
import { ShownText } from './shownText.js';

export interface Rule {
  readonly pattern: Pattern;
  readonly replace: Replace;
  readonly inCode: boolean;
  readonly reading: Reading;
}

/** Code, a formula or an address, by its indices in the shown text. */
interface Stretch {
  readonly from: number;
  readonly to: number;
}

/**
 * Each search reads all that is held. So that a long wait does not take quadratic time, text beyond this length is
 * searched again only once it has grown by a sixteenth.
 */
const LONG_WAIT = 500;

/** Replaces the matches in one text that arrives in slices. */
export class Replacer {
  /** How many characters of Markdown it has replaced by others. */
  removed = 0;
  private readonly regions: Regions;
  private readonly shown: ShownText;
  private unread = '';
  /** The index in the shown text at which the next match may begin. */
  private from = 0;
  /** How many characters of Markdown have come, how many are dealt with, and how many the next search waits for. */
  private received = 0;
  private done = 0;
  private nextSearch = 0;
  private output = '';

  constructor(private readonly rule: Rule) {
    this.regions = new Regions(rule.reading);
    this.shown = new ShownText(this.regions);
  }

  write(markdown: string): void {
    this.unread += markdown;
    this.received += markdown.length;
    if (this.received < this.nextSearch) return;
    // The second half of a surrogate pair or of a `\r\n` may be in the next token.
    this.read(withoutHalfPair(this.unread.endsWith('\r') ? this.unread.slice(0, -1) : this.unread));
    this.searchSoFar();
    this.from -= this.shown.forgetBefore(this.from - this.rule.pattern.context);
    this.nextSearch = this.received + (this.received - this.done - LONG_WAIT) / 16;
  }

  /** Gives the text that has been decided since the last call. */
  take(): string {
    const { output } = this;
    this.output = '';
    return output;
  }

  holds(): boolean {
    return this.done < this.received;
  }

  end(): void {
    const { shown } = this;
    this.regions.end();
    this.read(this.unread);
    shown.add('', true);
    for (let match; (match = this.rule.pattern.match(shown.text, this.from));) {
      this.from = match.index;
      this.decide(match);
    }
    this.output += shown.slice(this.done);
  }

  /** The text broke off. What may be the first half of a match is dropped, unless it is a match as it stands. */
  cutShort(): void {
    const { shown } = this;
    this.regions.end();
    this.read(withoutHalfPair(this.unread));
    // `AT&am` may be the start of `AT&T`, so a last `&am` or `\` counts as text only if no match has begun before it.
    const isInMatch = this.searchSoFar();
    shown.add('', true);
    if (!isInMatch) this.searchSoFar();
    const match = this.rule.pattern.match(shown.text, this.from);
    if (match?.index === this.from) this.decide(match);
  }

  private read(markdown: string): void {
    this.unread = this.unread.slice(markdown.length);
    this.regions.add(markdown);
    this.shown.add(markdown, false);
  }

  /** Decides all that more text cannot change. Returns whether a match may have begun in what is left. */
  private searchSoFar(): boolean {
    const { pattern } = this.rule;
    const { text } = this.shown;
    const search = pattern.searchSoFar(text);
    for (let goesOn = true; goesOn && this.from < text.length;) {
      const { start, isDecided } = search(this.from);
      this.from = start;
      if (isDecided) goesOn = this.decide(pattern.match(text, start) as RegExpExecArray);
      else goesOn = start < text.length && this.skipProtected(start);
    }
    this.keepUpTo(this.from);
    return this.from < text.length;
  }

  /** Replaces a match or goes past it. Returns false if it is not yet known whether it lies in code. */
  private decide(match: RegExpExecArray): boolean {
    const stretches = this.protectedIn(match.index, match.index + match[0].length);
    if (!stretches) return false;
    const [first] = stretches;
    if (!first) this.replace(match);
    else if (first.from <= match.index) this.skipProtected(match.index);
    // The match runs into code, as `/key: .*/` can, so the prose between is searched alone.
    else for (const stretch of stretches) this.replaceBefore(stretch);
    return true;
  }

  private replaceBefore({ from, to }: Stretch): void {
    const prose = this.shown.text.slice(0, from);
    for (let match; (match = this.rule.pattern.match(prose, this.from)) && match.index < from;) this.replace(match);
    this.from = to;
  }

  private replace(match: RegExpExecArray): void {
    const { shown, rule } = this;
    const end = match.index + match[0].length;
    this.keepUpTo(match.index);
    const [written, replacement] = [shown.markdownOf(match.index, end), rule.replace(match, shown)];
    if (replacement !== written) this.removed += written.length;
    this.output += replacement;
    this.done = shown.offsetOf(end);
    this.from = end > match.index ? end : rule.pattern.indexAfter(shown.text, end);
  }

  /** Goes past the code, formula or address at an index, and returns whether one is known to be there. */
  private skipProtected(index: number): boolean {
    const [stretch] = this.protectedIn(index, index) ?? [];
    if (stretch) this.from = Math.max(index + 1, stretch.to);
    return stretch !== undefined;
  }

  /** What must stay as it is between two indices, if that is known. An empty match is judged by the next character. */
  private protectedIn(from: number, to: number): Stretch[] | undefined {
    if (this.rule.inCode) return [];
    const { shown } = this;
    return this.regions
      .between(shown.offsetOf(from), shown.offsetOf(Math.max(to, from + 1)))
      ?.filter(({ isProtected }) => isProtected)
      .map(({ start, end }) => ({ from: shown.indexOf(start), to: Math.min(shown.indexOf(end), shown.text.length) }));
  }

  private keepUpTo(index: number): void {
    const offset = this.shown.offsetOf(index);
    this.output += this.shown.slice(this.done, offset);
    this.done = offset;
  }
}
