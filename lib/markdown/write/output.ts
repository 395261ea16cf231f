import { slice } from '../../support/strings.js';
import { endOf, type Line } from '../parse/line.js';
import type { Source } from '../parse/lineReader.js';

/** Gathers the lines of a piece. A run of unchanged ones is a single slice of the source. */
export class Output {
  lineCount = 0;
  private written = '';
  /** The offsets of the run that is not yet in `written`, or -1. */
  private from = -1;
  private to = -1;

  constructor(private readonly source: Source | undefined) {}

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
    if (this.from < 0 || line.offset !== this.to + (glued ? 0 : 1)) {
      this.add('', glued);
      this.from = line.offset;
    } else if (!glued) {
      this.lineCount += 1;
    }
    this.to = endOf(line);
  }

  private endRun(): void {
    const { source, from, to } = this;
    if (source && from >= 0) this.written += slice(source.text, from - source.offset, to - source.offset);
    this.from = -1;
  }
}
