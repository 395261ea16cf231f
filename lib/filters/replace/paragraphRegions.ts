import type { Reading } from '../../markdown/document/reading.js';
import type { Span } from '../../markdown/parse/span.js';
import { findSpans } from '../../markdown/parse/spans.js';

/** A stretch of Markdown that is not read as plain prose. */
export interface Region {
  readonly start: number;
  readonly end: number;
  /** It is code, a formula or an address. */
  readonly isProtected: boolean;
  /** A backslash or an entity in it shows as it is written. */
  readonly isVerbatim: boolean;
}

/** Past this length, the start of a paragraph is dropped once it is certain, so that it is not scanned again. */
const LONG_TEXT = 128;
/** How far before and after a mark the reader looks to judge it. */
const CONTEXT = 64;
/** The reader notices a bare address, or a formula straight after a letter, only once it has more than this. */
const BEGUN = /(?:(?<![A-Za-z])(?:h|ht|htt|https?(?::\/{0,2})?|w{1,3}|www\.)|\$\\?)$/;
const CODE_TAG = /^<(?:code|kbd|samp|tt)\b/;

/** Finds the regions of a paragraph, heading or table row while it is being written. */
export class ParagraphRegions {
  /** The offset before which the regions have all been found. */
  certain: number;
  private text = '';
  /** The index at which the next scan begins. */
  private from = 0;

  /** `offset` is where the paragraph begins in its text part. */
  constructor(
    private offset: number,
    private readonly found: Region[],
    private readonly reading: Reading,
  ) {
    this.certain = offset;
  }

  add(text: string): void {
    this.text += text;
  }

  /** Adds the regions that have become certain to `found`. */
  read(isComplete: boolean): void {
    const { text, offset } = this;
    const { spans, settled } = findSpans(text, this.from, isComplete, this.reading);
    const begun = isComplete ? 0 : (BEGUN.exec(text.slice(-10))?.[0].length ?? 0);
    const certain = Math.min(settled, text.length - begun);

    const regions = spans
      .flatMap((span) => regionOf(span, text, offset) ?? [])
      .filter(({ start }) => start >= this.certain && start < offset + certain);
    for (const region of regions.sort((a, b) => a.start - b.start)) this.found.push(region);
    this.certain = Math.max(this.certain, offset + certain);
    if (text.length - this.from >= LONG_TEXT) this.dropBefore(Math.min(certain, text.length - CONTEXT), spans);
  }

  private dropBefore(index: number, spans: readonly Span[]): void {
    let from = index;
    // A scan that began inside a run of backticks or dollar signs would miscount it.
    while (from > this.from && /[`$]/.test(this.text.charAt(from - 1))) from -= 1;
    from = spans.find(({ start, end }) => start < from && end > from)?.start ?? from;
    const dropped = Math.max(0, from - CONTEXT);
    this.text = this.text.slice(dropped);
    this.offset += dropped;
    this.from = from - dropped;
  }
}

function regionOf({ kind, start, from, to, end }: Span, text: string, offset: number): Region | undefined {
  const region = (first: number, last: number, isVerbatim = false): Region => ({
    start: offset + first,
    end: offset + last,
    isProtected: kind !== 'literal' || text[start] === '`',
    isVerbatim,
  });
  switch (kind) {
    case 'code':
    case 'autolink':
    case 'literal':
      return region(start, end, true);
    case 'url':
      // Straight after a letter the scheme is left out, so that `Smith` need not wait to see if `ttps://` follows.
      return region(/[A-Za-z]/.test(text.charAt(start - 1)) ? start + schemeLength(text, start) : start, end, true);
    case 'tex':
      return region(start, end);
    case 'link':
    case 'image':
      return region(to, end);
    case 'element':
      return region(start, CODE_TAG.test(text.slice(start, from)) ? end : from);
    default:
      return undefined;
  }
}

const schemeLength = (text: string, start: number): number =>
  text[start] === 'w' ? 'www.'.length : text.indexOf('//', start) + '//'.length - start;
