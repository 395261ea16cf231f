import { lengthOf } from '../../support/fastStrings.js';
import { endOf, isSolid } from '../parse/line.js';
import { endsInLongAddress } from '../parse/links.js';
import { beginsAsWritten } from '../write/writePiece.js';
import { endAt, type Cut, type Passage } from './passage.js';

/** Rendering can make text several times larger, so it is first weighed at this share of the limit. */
const FIRST_WEIGHING = 1 / 3;
/** The next weighing is aimed just past a full message, but at most this share of the limit ahead. */
const OVERSHOOT = 1.03;
const LONGEST_STRIDE = 0.75;
/** It is at least a share of what is there already ahead, which keeps the work linear. */
const LEAST_STRIDE = 1 / 16;
const LEAST_LINE_STRIDE = 1 / 8;

/**
 * Finds a point at which a passage is too large. Weighing it means writing and perhaps rendering it, so that is done
 * only now and then, at places that depend on the text alone.
 */
export class Gauge {
  /** The passage is next weighed once it passes this offset, or reaches the line with this index. */
  nextOffset: number;
  nextLine: number;
  /** Half a link weighs more than all of it, so rendered text is weighed at the end of a line if one is near. */
  private readonly slack: number;

  constructor(private readonly passage: Passage) {
    const { maxChars, maxLines, rendering, lookahead } = passage.bounds;
    this.nextOffset = passage.start + (rendering ? Math.floor(maxChars * FIRST_WEIGHING) : maxChars);
    this.nextLine = passage.first + maxLines;
    this.slack = rendering ? lookahead : 0;
  }

  /** The offset that line `index` must pass for a weighing to be due while it still grows. */
  dueAt(index: number): number {
    const { offset, at } = this.passage.line(index);
    return (index < this.nextLine ? Math.max(this.nextOffset, offset + at) : offset + at) + this.slack;
  }

  isDue(index: number, grows: boolean): boolean {
    const end = endOf(this.passage.line(index));
    return grows ? end > this.dueAt(index) : end > this.nextOffset || index >= this.nextLine;
  }

  /** Weighs the passage up to a place in line `index`. Returns that place if it is too large, and else sets the next weighing. */
  weigh(index: number): Cut | undefined {
    const { passage } = this;
    const { offset, text } = passage.line(index);
    // Weighed as if the text ended here, as it may: a closing fence would make too much of a reply that just fits.
    const probe = endAt(index, Math.min(lengthOf(text), this.dueAt(index) + 1 - offset));
    const exceeded = this.plainlyExceeded(probe);
    if (exceeded) {
      passage.noteTooLarge(probe, exceeded);
      return probe;
    }
    // A long address may weigh nothing once it is whole.
    const load = passage.bounds.rendering && endsInLongAddress(text.slice(0, probe.at)) ? 0 : passage.load(probe);
    const used = offset + probe.at - passage.start;
    if (load > 1 && passage.bounds.rendering) passage.overflow = { end: offset + probe.at, load };
    if (load > 1) return probe;

    const stride = Math.min(
      Math.max((OVERSHOOT * used) / load - used, used * LEAST_STRIDE),
      Math.max(LONGEST_STRIDE * passage.bounds.maxChars, used / 2),
    );
    this.nextOffset = offset + probe.at + Math.floor(stride);
    this.nextLine = Math.max(this.nextLine, index + 1 + Math.floor((index - passage.first) * LEAST_LINE_STRIDE));
    return undefined;
  }

  /** Writing a piece drops no lines but glued ones, and drops no characters if it begins as written, so its source can often tell. */
  private plainlyExceeded({ index, at }: Cut): 'maxLines' | 'maxChars' | 'maxCodeChars' | undefined {
    const { passage } = this;
    const { rendering, maxLines, maxChars, maxCodeChars } = passage.bounds;
    if (rendering) return undefined;
    if (index - passage.first >= maxLines && !passage.lines.slice(passage.first, index + 1).some(({ glued }) => glued))
      return 'maxLines';
    const { offset, text, leaf } = passage.line(index);
    const isLonger = offset + at - passage.start > maxCodeChars && text.charAt(at - 1).trim() !== '';
    if (!isLonger || !beginsAsWritten(passage.line(passage.first))) return undefined;
    return isSolid(leaf) && maxCodeChars > maxChars ? 'maxCodeChars' : 'maxChars';
  }
}
