import { codeAt } from '../../support/fastStrings.js';
import { withoutHalfPair } from '../../support/text.js';
import { Scan, type InlineRules } from './scan.js';
import { findSpans, finish, readMarks, type Found } from './spans.js';

/** A shorter text is quicker to scan again. */
const LONG_TEXT = 400;
/** How far past a mark its reader may look without waiting or raising a doubt, as for the end of `[^note]`. */
const LOOKAHEAD = 64;

/** Finds the spans in one draft of a paragraph after another, and scans only once what they have in common. */
export class Rescanner {
  private last = '';
  /** A scan of how the last text began, which stopped before any mark that the rest could make read otherwise. */
  private start: Scan | undefined;
  private following: Rescanner | undefined;

  constructor(private readonly rules: InlineRules) {}

  /** Another, for the drafts of a text that is made from this one. */
  get next(): Rescanner {
    return (this.following ??= new Rescanner(this.rules));
  }

  findSpans(text: string, complete: boolean): Found {
    if (text.length < LONG_TEXT) return findSpans(text, 0, complete, this.rules);
    const scan = new Scan(text, 0, complete, this.rules, this.startOf(text));
    return finish(scan, readMarks(scan));
  }

  private startOf(text: string): Scan {
    if (this.start && text.slice(0, this.start.text.length) !== this.start.text) this.start = undefined;
    const { last, start } = this;
    let shared = start?.text.length ?? 0;
    const most = Math.min(text.length, last.length);
    while (shared < most && codeAt(text, shared) === codeAt(last, shared)) shared += 1;
    this.last = text;

    return (this.start = scanUpTo(shared - LOOKAHEAD, withoutHalfPair(text.slice(0, shared)), this.rules, start));
  }
}

/** Goes on from an earlier scan through the marks before `end`, or before the first that is in doubt. */
function scanUpTo(end: number, text: string, rules: InlineRules, earlier: Scan | undefined): Scan {
  const scan = new Scan(text, 0, false, rules, earlier);
  readMarks(scan, end);
  return scan.doubt < end ? scanUpTo(scan.doubt, text, rules, earlier) : scan;
}
