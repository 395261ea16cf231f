import { endOf, type Line } from '../parse/line.js';
import type { SourceText } from '../parse/lineReader.js';

/** Gathers the lines of a piece. A run of unchanged ones is a single slice of the source. */
export class Output {
  lineCount = 0;
  private written = '';
  /** The first line of the run that is not yet in `written`, and the index after its last. */
  private first: Line | undefined;
  private next = 0;

  constructor(private readonly source: SourceText | undefined) {}

  get text(): string {
    this.endRun();
    return this.written;
  }

  add(text: string, glued = false): void {
    this.endRun();
    this.written += this.lineCount === 0 || glued ? text : '\n' + text;
    if (!glued) this.lineCount += 1;
  }

  /** Adds line `index` of the piece as it stands. */
  copy(line: Line, index: number, glued = false): void {
    if (this.source?.lines[index] !== line) return this.add(line.text, glued);
    if (!this.first || index !== this.next || glued !== line.glued) {
      this.add('', glued);
      this.first = line;
    } else if (!glued) {
      this.lineCount += 1;
    }
    this.next = index + 1;
  }

  /** Lets the run go on over the unchanged lines from index `from` to just before `to`, and returns the index after them. */
  copyOn(lines: readonly Line[], from: number, to: number): number {
    if (!this.source || !this.first || from !== this.next) return from;
    const original = this.source.lines;
    let next = from;
    for (; next < to && lines[next] === original[next] && !(lines[next] as Line).glued;) next += 1;
    this.lineCount += next - from;
    return (this.next = next);
  }

  private endRun(): void {
    const { source, first } = this;
    if (!source || !first) return;
    const end = endOf(source.lines[this.next - 1] as Line);
    this.written += source.text.slice(first.offset - source.offset, end - source.offset);
    this.first = undefined;
  }
}
