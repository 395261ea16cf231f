/**
 * How long an opener is waited for, so that a stray mark holds nothing back for long. Emphasis and labels still pair
 * at any distance where both ends are read together. Past that, any other opener is text.
 */
export const REACH = { label: 400, span: 1000, italicParagraph: 2000, boldParagraph: 4000, formula: 12_000 } as const;

const SPACE = 0x20;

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
    const counts = new Uint32Array(text.length - origin + 1);
    for (let at = origin, count = 0; at < text.length; at += 1) {
      if (text.charCodeAt(at) > SPACE) count += 1;
      counts[at - origin + 1] = count;
    }
    return counts;
  }
}
