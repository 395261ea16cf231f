import { codeAt, lengthOf } from '../../support/fastStrings.js';

/**
 * How long an opener is waited for, so that a stray mark holds nothing back for long. Emphasis and labels still pair
 * at any distance where both ends are read together. Past that, any other opener is text.
 */
export const REACH = { label: 400, span: 1000, italicParagraph: 2000, boldParagraph: 4000, formula: 12_000 } as const;

const SPACE = 0x20;

/** The least index from which `to` is within reach, as a ruler measures it. */
export function horizonOf(text: string, to: number, reach: number): number {
  if (to <= reach) return 0;
  let from = to;
  for (let count = 0; from > 0; from -= 1) if (codeAt(text, from - 1) > SPACE && ++count > reach) break;
  return from;
}

/** Measures without white space, since the splitter sees a paragraph with its indentation and a writer without. */
export class Ruler {
  /** How many characters count before each index from `origin` on. Few texts need it. */
  private counts: Uint32Array | undefined;

  constructor(
    private readonly text: string,
    private readonly origin: number,
  ) {}

  reaches(from: number, to: number, reach: number): boolean {
    if (to - from <= reach) return true;
    const counts = (this.counts ??= this.count());
    return (counts[to - this.origin] as number) - (counts[from - this.origin] as number) <= reach;
  }

  private count(): Uint32Array {
    const { text, origin } = this;
    const end = lengthOf(text);
    const counts = new Uint32Array(end - origin + 1);
    for (let at = origin, count = 0; at < end; at += 1) {
      if (codeAt(text, at) > SPACE) count += 1;
      counts[at - origin + 1] = count;
    }
    return counts;
  }
}
