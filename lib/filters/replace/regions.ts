import type { Reading } from '../../markdown/document/reading.js';
import { GLANCE, type Leaf, type Line } from '../../markdown/parse/line.js';
import { LineReader } from '../../markdown/parse/lineReader.js';
import { countWhile } from '../../support/countWhile.js';
import { GatheredText } from '../../support/gatheredText.js';
import { ParagraphRegions, type Region } from './paragraphRegions.js';

/**
 * The reader knows code without a fence only at the end of its line. To wait for that on every line would hold back too
 * much, so a line waits only if it begins as a statement does: `import a`, `total =`, `a.b(`, `$ ls` or `{"a"`.
 */
const STATEMENT =
  /^(?:(?:import|from|def|class|function|\$) |#[!a-z]|\/[/*]|\[?\{ ?"|[\w$.]+\(|(?:[\w$.[\]]+,? ){1,2}(?:=|:=|<-))/;

type LineState =
  /** `1.` or ```` ```py ````: the reader cannot tell the line's kind yet. */
  | { readonly name: 'unknown' }
  /** `Some words`. `head` is the start of the content, while that could become the start of unfenced code. */
  | { readonly name: 'prose'; readonly line: Line; head: string | undefined }
  /** `import a` or `    Indented words`: the end of the line tells if the rest of it is code. */
  | { readonly name: 'maybeCode'; readonly line: Line }
  /** A line of a code block, or one of its fences. */
  | { readonly name: 'code'; readonly line: Line };

/** Tells where a text part has code, formulas and addresses. It reads only when asked, so most text costs nothing. */
export class Regions {
  private readonly unread = new GatheredText();
  private readonly reader: LineReader;
  /** In order. They never overlap. */
  private readonly found: Region[] = [];
  private state: LineState = { name: 'unknown' };
  private paragraph: { readonly leaf: Leaf; readonly regions: ParagraphRegions } | undefined;
  /** What has come of the current line and is not yet placed in a paragraph or in code, and where it begins. */
  private unplaced = '';
  private offset = 0;
  private certain = 0;
  private hasEnded = false;

  constructor(private readonly reading: Reading) {
    this.reader = new LineReader(reading);
  }

  /** A `\r\n` must come in one piece. */
  add(markdown: string): void {
    this.unread.add(markdown);
  }

  end(): void {
    this.hasEnded = true;
  }

  /** The regions that overlap a stretch, or nothing if only more text can tell. */
  between(start: number, end: number): Region[] | undefined {
    if (this.certain < end) this.read();
    if (this.certain < end) return undefined;
    const { found } = this;
    return found.slice(
      countWhile(found, (region) => region.end <= start),
      countWhile(found, (region) => region.start < end),
    );
  }

  private read(): void {
    let text = this.unread.take();
    if (text === '' && !this.hasEnded) return;
    // The reader would drop a byte order mark, and its indices would then be one less than ours.
    if (this.reader.length === 0 && text.startsWith('\ufeff')) [text, this.offset] = [text.slice(1), this.offset + 1];
    const pieces = (this.hasEnded ? `${text}\n` : text).split(/(\r\n?|\n)/);
    for (let at = 0; at < pieces.length; at += 2) this.readLine(pieces[at] as string, pieces[at + 1]);
    if (this.hasEnded) this.endParagraph();
    this.paragraph?.regions.read(false);
    this.certain = this.hasEnded ? Infinity : (this.paragraph?.regions.certain ?? this.offset);
  }

  private readLine(text: string, ending: string | undefined): void {
    const { reader } = this;
    reader.append(ending ? `${text}\n` : text);
    this.unplaced += text;
    if (this.state.name === 'unknown') {
      const index = reader.lines.length;
      if (reader.awaits(index)) return;
      this.state = this.beginLine(reader.lines[index] as Line);
    }
    if (this.state.name === 'prose') this.placeProse(this.state);
    if (this.state.name === 'code') this.placeCode();
    if (ending) this.endLine(this.state.line, ending);
  }

  private beginLine(line: Line): Exclude<LineState, { name: 'unknown' }> {
    const { kind, leaf, at, openFor } = line;
    const continues = leaf === this.paragraph?.leaf && (kind === 'text' || openFor > 0);
    if (!continues) this.endParagraph();
    if (kind === 'code' && leaf.kind === 'indented' && leaf.start === line.offset) return { name: 'maybeCode', line };
    if (kind === 'code' || kind === 'fenceStart' || kind === 'fenceEnd') return { name: 'code', line };
    // The markers of lists and quotes are no part of the paragraph.
    this.addToParagraph(leaf, ' '.repeat(at));
    return { name: 'prose', line, head: kind === 'text' && openFor === 0 ? '' : undefined };
  }

  private placeProse(state: Extract<LineState, { name: 'prose' }>): void {
    const { line, head } = state;
    const grown = head === undefined ? '' : head + this.unplaced.slice(0, GLANCE - head.length);
    const codeStart = STATEMENT.exec(grown)?.[0].length;
    state.head = head !== undefined && grown.length < GLANCE ? grown : undefined;
    this.addToParagraph(line.leaf, this.unplaced.slice(0, codeStart && codeStart - (head ?? '').length));
    if (codeStart) this.state = { name: 'maybeCode', line };
  }

  private endLine(line: Line, ending: string): void {
    const { reader } = this;
    const { lines } = reader;
    // The lines above have been judged already, so this one must not turn them into code.
    reader.settled = line.offset;
    reader.awaits(Infinity);
    const last = lines.at(-1) as Line;
    lines.splice(0, lines.length - 2);

    this.unplaced += ending;
    if (line.kind === 'code' || this.state.name === 'code') this.placeCode();
    else this.addToParagraph(line.leaf, this.unplaced.replace('\r\n', ' \n').replace('\r', '\n'));
    if (line.kind !== 'text' && line.openFor === 0) this.endParagraph();
    // A fence in mid-line, as in "Run: ```sh", has been taken for prose until now.
    if (last !== line && last.kind === 'fenceStart') this.addCode(this.offset - ending.length - last.text.length);
    this.state = { name: 'unknown' };
  }

  /** `text` takes the place of as many unplaced characters. */
  private addToParagraph(leaf: Leaf, text: string): void {
    this.paragraph ??= { leaf, regions: new ParagraphRegions(this.offset, this.found, this.reading) };
    this.paragraph.regions.add(text);
    this.offset += text.length;
    this.unplaced = this.unplaced.slice(text.length);
  }

  private endParagraph(): void {
    this.paragraph?.regions.read(true);
    this.paragraph = undefined;
  }

  private placeCode(): void {
    const start = this.offset;
    this.offset += this.unplaced.length;
    this.unplaced = '';
    this.addCode(start);
  }

  private addCode(start: number): void {
    this.endParagraph();
    const last = this.found.at(-1);
    if (start < (last?.end ?? 0) || start === this.offset) return;
    const joins = last?.end === start && last.isProtected && last.isVerbatim;
    if (joins) this.found.pop();
    this.found.push({ start: joins ? last.start : start, end: this.offset, isProtected: true, isVerbatim: true });
  }
}
