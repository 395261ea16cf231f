import { chunk } from '../chunks/chunker.js';
import type { ChunkSettings } from '../chunks/options.js';
import type { Reading } from '../markdown/document/reading.js';
import { LineReader } from '../markdown/parse/lineReader.js';
import { readDocument } from '../markdown/readDocument.js';
import { readingOf } from '../markdown/rules/index.js';
import { isCutShort, type ReplyEvent, type Signal } from '../model/index.js';
import { codeFile } from './codeFile.js';
import { mayOpenFence, withoutMargin } from './fences.js';
import type { Filter } from './filterReply.js';

/** How much of a line tells whether it may open a fence. */
const HEAD_LENGTH = 80;

/** Holds each fenced code block until it ends, and makes a file of one that fits no message. */
export class LongCodeFilter implements Filter {
  private readonly reading: Reading;
  private reader: LineReader;
  /** The line being written, while it is held, and the lines of the open block before it. */
  private line: string | undefined = '';
  private block: string[] = [];

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly settings: ChunkSettings,
  ) {
    this.reading = readingOf(settings.reading);
    this.reader = new LineReader(this.reading);
  }

  text(text: string): void {
    for (const slice of text.split(/(?<=\n)/)) {
      this.reader.append(slice);
      if (this.line === undefined) this.write(slice);
      else this.hold(this.line, slice);
      if (slice.endsWith('\n')) this.endLine();
    }
  }

  signal(event: Signal): void {
    // Code that was cut short stays text, so that it can be marked as such.
    if (isCutShort(event)) this.failed();
    else if (event.type === 'text_end') {
      this.reader.ended = true;
      if (this.line) this.endLine();
      this.endBlock();
      this.reset();
    }
    this.pass(event);
  }

  failed(): void {
    this.write(this.block.join('') + (this.line ?? ''));
    this.reset();
  }

  reset(): void {
    [this.reader, this.line, this.block] = [new LineReader(this.reading), '', []];
  }

  private hold(before: string, slice: string): void {
    this.line = before + slice;
    if (this.block.length > 0 || before.length > HEAD_LENGTH || mayOpenFence(this.line)) return;
    this.write(this.line);
    this.line = undefined;
  }

  private endLine(): void {
    const { reader, line } = this;
    reader.awaits(Infinity);
    reader.lines.splice(0, reader.lines.length - 2);
    const kind = reader.lines.at(-1)?.kind;
    this.line = '';
    if (line === undefined) return;
    if (kind !== 'code' && kind !== 'fenceEnd') this.endBlock();
    if (kind === 'fenceStart' || this.block.length > 0) this.block.push(line);
    else this.write(line);
    if (kind === 'fenceEnd') this.endBlock();
  }

  private endBlock(): void {
    const lines = this.block.splice(0);
    const [opening] = lines;
    if (opening === undefined) return;
    const alone = lines.map((line) => withoutMargin(line, opening)).join('');
    const isLong = chunk(alone, this.settings).length > 1;
    const [node, ...others] = isLong ? readDocument(alone, this.settings.reading) : [];
    if (node?.type !== 'codeBlock' || others.length > 0) return this.write(lines.join(''));
    this.pass({ type: 'text_end' });
    this.pass({ type: 'file', file: codeFile(node) });
  }

  private write(text: string): void {
    if (text !== '') this.pass({ type: 'text_delta', text });
  }
}
