/** How far an opener looks for its closer. Past that it is text, so a stray mark holds nothing back for long. */
export const REACH = { label: 400, span: 1000, formula: 2000 } as const;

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
