import { decode } from '../../markdown/document/inlineNodes.js';
import { ENTITY, ESCAPE } from '../../markdown/parse/inlineSyntax.js';
import { countWhile } from '../../support/countWhile.js';
import type { Regions } from './regions.js';
import type { Searched } from './replacement.js';

/** An escape, an entity or a line ending with a `\r`. The group is the start of one, at the end of the text. */
const ENCODED = new RegExp(String.raw`${ESCAPE.source}|${ENTITY.source}|\r\n?|(\\$|&#?\w{0,32}$)`, 'gi');

/** Less old text than this is not worth moving. */
const LEAST_MOVED = 64;

/** Where something decoded lies in the shown text of a part, and in its Markdown. */
interface Decoded {
  readonly shownStart: number;
  readonly shownEnd: number;
  readonly start: number;
  readonly end: number;
}

/**
 * The latest text of a part with its escapes and entities decoded, so that `AT&amp;T` is `AT&T`. An index is a place in
 * `text`, and an offset is a place in the Markdown of the whole part.
 */
export class ShownText implements Searched {
  text = '';
  earlier = '';
  /** The Markdown of `text`, which begins at the offset `origin`, and what follows it and is not yet decoded. */
  private markdown = '';
  private origin = 0;
  private undecoded = '';
  private readonly decoded: Decoded[] = [];

  constructor(private readonly regions: Regions) {}

  /** Decodes as far as is certain. Unless the text `hasEnded`, that is not past a last `\` or `&am`. */
  add(markdown: string, hasEnded: boolean): void {
    const rest = this.undecoded + markdown;
    const offset = this.origin + this.markdown.length;
    let from = 0;
    let to = rest.length;
    ENCODED.lastIndex = 0;
    for (let found = ENCODED.exec(rest); found; found = ENCODED.exec(rest)) {
      const { 0: written, 1: begun, index } = found;
      const shown = begun ? (hasEnded ? written : undefined) : this.shownFor(written, offset + index);
      if (shown === undefined) {
        to = index;
        break;
      }
      if (shown === written) continue;
      this.text += rest.slice(from, index);
      from = index + written.length;
      const shownStart = this.earlier.length + this.text.length;
      this.decoded.push({ shownStart, shownEnd: shownStart + shown.length, start: offset + index, end: offset + from });
      this.text += shown;
    }
    this.text += rest.slice(from, to);
    this.markdown += rest.slice(0, to);
    this.undecoded = rest.slice(to);
  }

  offsetOf(index: number): number {
    const at = this.earlier.length + index;
    const last = this.decoded[countWhile(this.decoded, ({ shownStart }) => shownStart < at) - 1];
    return last ? last.end + Math.max(0, at - last.shownEnd) : at;
  }

  indexOf(offset: number): number {
    const last = this.decoded[countWhile(this.decoded, ({ start }) => start < offset) - 1];
    return (last ? last.shownEnd + Math.max(0, offset - last.end) : offset) - this.earlier.length;
  }

  /** The Markdown between two offsets. */
  slice(start: number, end = Infinity): string {
    return this.markdown.slice(start - this.origin, end - this.origin);
  }

  markdownOf(from: number, to: number): string {
    return this.slice(this.offsetOf(from), this.offsetOf(to));
  }

  /** Moves old text to `earlier`, since a search copies all of `text`. Returns how many characters it moved. */
  forgetBefore(count: number): number {
    if (count < LEAST_MOVED) return 0;
    const origin = this.offsetOf(count);
    [this.markdown, this.origin] = [this.slice(origin), origin];
    this.earlier += this.text.slice(0, count);
    this.text = this.text.slice(count);
    return count;
  }

  /** In code and in a path such as `C:\pat\.ssh` nothing is decoded. Gives nothing while that is in doubt. */
  private shownFor(written: string, offset: number): string | undefined {
    if (written.startsWith('\r')) return '\n';
    const regions = this.regions.between(offset, offset + 1);
    if (!regions) return undefined;
    if (regions[0]?.isVerbatim) return written;
    return written.startsWith('&') ? decode(written) : written.slice(1);
  }
}
