import type { PartSplitter } from '../blocks/partSplitter.js';
import { markdownFor, messageSplitter } from '../chunks/chunker.js';
import type { ChunkSettings } from '../chunks/options.js';
import { originFor } from '../chunks/origin.js';
import { ChannelRendering } from '../chunks/rendering.js';
import type { Reading } from '../markdown/document/reading.js';
import type { Line } from '../markdown/parse/line.js';
import { Rescanner } from '../markdown/parse/rescanner.js';
import { readingOf } from '../markdown/rules/index.js';
import type { Bounds } from '../markdown/split/passage.js';
import { Splitter } from '../markdown/split/splitter.js';
import { finishedLook, upTo } from '../markdown/write/finishedLook.js';
import type { Piece } from '../markdown/write/piece.js';
import { sameContent, type AnswerEnd, type Content, type Draft, type Message } from '../model/index.js';
import type { RedrawPace } from './redrawPace.js';

/** A redraw that shows nothing is not throttled, so a run of them backs off by this share of its text, to stay linear. */
const BACK_OFF = 1 / 32;

/** The lines that a draft shows, and how far the text had been read. */
interface Look {
  readonly lines: readonly Line[];
  readonly latest: Line | undefined;
  readonly growing: boolean;
}

/** What a line is can change only when the latest ends or another begins. Until then, its text tells. */
const isSameLook = (a: Look, b: Look): boolean =>
  a.latest === b.latest &&
  a.growing === b.growing &&
  a.lines.length === b.lines.length &&
  a.lines.findLastIndex((line, index) => line.text !== b.lines[index]?.text) < 0;

/** Chunks one text part as it is written, and draws the message that is not finished yet. */
export class GrowingMessage {
  /** How many characters of Markdown have come. */
  written = 0;
  private readonly rendering: ChannelRendering;
  private readonly splitter: PartSplitter;
  private readonly reading: Reading;
  private readonly scanner: Rescanner;
  /** Where blocks end, when the draft grows by whole blocks. */
  private readonly blocks: Splitter | undefined;
  private lastBlock: Piece | undefined;
  private shown: Content | undefined;
  private drawn: Look | undefined;
  /** The amount of text from which a redraw is worth trying. */
  private dueAt = 0;
  private fruitlessSince = 0;

  constructor(
    private readonly settings: ChunkSettings,
    blocks: Bounds | undefined,
    emit: (message: Message) => void,
    private readonly pace?: RedrawPace,
  ) {
    this.reading = readingOf(settings.reading);
    this.scanner = new Rescanner(this.reading);
    this.rendering = new ChannelRendering(settings);
    this.splitter = messageSplitter(settings, this.rendering, (message) => {
      this.shown = undefined;
      this.due();
      emit(message);
    });
    if (!blocks) return;
    this.blocks = new Splitter(blocks, (_, piece) => {
      this.lastBlock = piece;
      this.due();
    });
  }

  write(text: string): void {
    this.written += text.length;
    this.splitter.write(text);
    this.blocks?.write(text);
  }

  end(event: AnswerEnd): void {
    this.splitter.close(event);
  }

  /** The draft, if there is one and it differs from the last. */
  redraw(): Draft | undefined {
    if (this.written < this.dueAt) return undefined;
    const piece = this.piece();
    if (piece) this.pace?.countMarks(piece.lines);
    const content = piece && this.rendering.sendable(piece);
    const changed = content !== undefined && !sameContent(content, this.shown);
    if (changed) {
      this.shown = content;
      this.fruitlessSince = this.written;
    }
    this.dueAt = this.blocks
      ? Infinity
      : this.written + 1 + Math.floor((this.written - this.fruitlessSince) * BACK_OFF);
    if (!changed || !piece) return undefined;
    const origin = originFor(content, markdownFor(content, piece, this.settings), this.settings);
    return { type: 'draft', origin, ...content };
  }

  /** What to draw, unless all that has come since the last redraw is hidden, as an unfinished table row is. */
  private piece(): Piece | undefined {
    const held = this.splitter.held();
    this.pace?.countLines(held.piece.lines);
    if (this.blocks) return this.lastBlock && upTo(held.piece, this.lastBlock);
    const piece = finishedLook(held, this.reading, this.scanner);
    const look = { lines: piece.lines, latest: held.piece.lines.at(-1), growing: held.growing };
    if (this.drawn && isSameLook(look, this.drawn)) return undefined;
    this.drawn = look;
    return piece;
  }

  private due(): void {
    this.dueAt = 0;
    this.drawn = undefined;
    this.fruitlessSince = this.written;
  }
}
