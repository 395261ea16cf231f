import { codeAt, hasCode } from '../../support/fastStrings.js';
import { endOf, isPlainCode, Rank, type Line } from '../parse/line.js';
import { strands } from './bestCut.js';
import { cutBefore, untilLineEnd, type Cut, type Passage, type Pause } from './passage.js';
import { Prose } from './prose.js';
import { Depth, SpanIndex } from './spanIndex.js';
import { gapAt, sentenceEnds } from './textBreaks.js';

/** A sentence's end can begin this far before the place where it becomes one: an abbreviation, or closing marks. */
const SENTENCE_CONTEXT = 16;
/** A search is repeated only once the text has grown by this share of what it covers, which keeps the work linear. */
const LOOK_LAG = 1 / 256;
const RETRY_LAG = 1 / 16;

/** Looks for the first preferred break past `minChars`, which ends a piece before it is full. */
export class EarlyCuts {
  /** The offset from which a break counts. */
  readonly earliest: number;
  private readonly rank: number;
  /** The offset up to which sentence ends have been looked for. */
  private searched = 0;
  /** Breaks before this offset are passed over, after one that lay in an open span. */
  private retryFrom = 0;
  private ahead: Passage | undefined;

  constructor(private readonly passage: Passage) {
    const { minChars = Infinity, rank = Infinity } = passage.bounds.early ?? {};
    this.earliest = passage.start + minChars;
    this.rank = rank;
  }

  /** The cut before a line that has just been scanned. */
  before(scanned: number): Cut | undefined {
    const { passage } = this;
    if (passage.line(scanned).offset <= this.earliest) return undefined;
    // A table is known only at its second line.
    const index = passage.line(scanned).kind === 'delimiter' ? scanned - 1 : scanned;
    const line = passage.line(index);
    if (index <= passage.first || line.rank < this.rank) return undefined;
    if (passage.endBefore(index) < this.earliest) return undefined;
    if (line.rank > Rank.line) return strands(passage, index) ? undefined : cutBefore(index);
    return line.kind === 'text' ? this.inParagraph(index, line.offset + line.at) : undefined;
  }

  /** The cut at the first sentence end in a line, up to the offset `limit`. */
  inside(index: number, limit: number): Cut | undefined {
    const line = this.passage.line(index);
    if (this.rank !== Rank.sentence || line.kind !== 'text' || endOf(line) <= this.earliest) return undefined;
    // It may be a table's header.
    if (line.text[line.at] === '|') return undefined;
    const text = line.text.slice(0, Math.max(0, limit + 1 - line.offset));
    const from = Math.max(this.searched, this.earliest) - line.offset;
    this.searched = line.offset + text.trimEnd().length - 1;
    for (const end of sentenceEnds(text, Math.max(line.at, from - SENTENCE_CONTEXT))) {
      const cut = end >= from ? this.inParagraph(index, line.offset + gapAt(text, end).resume) : undefined;
      if (cut) return cut;
    }
    return undefined;
  }

  /** How long a growing line is not worth another look, if it is to be weighed past the offset `until`. */
  pauseIn(line: Line, until: number): Pause {
    const { earliest, rank } = this;
    const end = endOf(line);
    if (rank === Rank.sentence)
      return untilLineEnd(Math.min(until, Math.max(earliest, end + Math.floor((end - earliest) * LOOK_LAG))));
    if (rank !== Rank.paragraph || end <= earliest || !isPlainCode(line)) return untilLineEnd(until);
    // No paragraph can begin until the fence has closed.
    const code = codeAt(line.leaf.mark, 0);
    return hasCode(line.text, code) ? untilLineEnd(until) : { until, code };
  }

  /** A cut before the offset `resume`, if no span may be open there. It reads nothing past that character. */
  private inParagraph(index: number, resume: number): Cut | undefined {
    const { passage } = this;
    if (resume < this.retryFrom) return undefined;
    let first = index;
    while (first > passage.first && passage.line(first - 1).leaf === passage.line(index).leaf) first -= 1;
    // The shared index takes all before its last reading as read, and the blocks before this one may yet be cut.
    const reading =
      first === passage.first ? passage : (this.ahead ??= passage.withSpans(new SpanIndex(passage.bounds.reading)));
    const prose = new Prose(reading, first, index + 1, resume + 1);
    if (reading.spans.settled < resume) prose.parse(false);
    this.retryFrom = resume + Math.floor((resume - reading.spans.settled) * RETRY_LAG);
    return prose.cutAt(resume - prose.offset, Depth.outside);
  }
}
