import type { Bounds } from '../markdown/split/passage.js';
import { readAnswer } from '../model/index.js';
import type { Block, MessageEnd, ReplyInput, ReplyListener, Signal } from '../model/index.js';
import type { Gate } from '../support/gate.js';
import type { Machine } from '../support/operate.js';
import { BlockCutter } from './blockCutter.js';
import { HeldBlocks } from './heldBlocks.js';
import { SourcePlaces, type PlacedSource } from './sourcePlaces.js';

/** Whole paragraphs, with the sources that came in the middle of them. */
export type TextPassage = Block & { readonly sources?: readonly PlacedSource[] };

/** Cuts a reply's text into the passages of `mapText`. With `joinsParts`, text parts that follow one another share one. */
export const readPassages = (
  bounds: Bounds,
  joinsParts: boolean,
  emit: (value: TextPassage | Signal) => void,
  gate: Gate | undefined,
): Machine<ReplyInput> => readAnswer(new PassageCutter(bounds, joinsParts, emit, gate));

class PassageCutter implements ReplyListener {
  private readonly cutter: BlockCutter;
  private readonly parts = new HeldBlocks(Infinity);
  private readonly sources = new SourcePlaces();
  private isReasoning = false;

  constructor(
    bounds: Bounds,
    private readonly joinsParts: boolean,
    private readonly emit: (value: TextPassage | Signal) => void,
    gate: Gate | undefined,
  ) {
    this.cutter = new BlockCutter(bounds, (block) => (joinsParts ? this.parts.add(block) : this.pass(block)), gate);
  }

  text(text: string): void {
    this.isReasoning = false;
    this.sources.hearText(text);
    this.cutter.text(text);
  }

  signal(event: Signal): void {
    const { type } = event;
    if (type === 'source') return this.sources.add(event);
    this.cutter.signal(event);
    if (type === 'text_reset') this.sources.forgetPart();
    if (type === 'text_end') this.sources.endPart();
    const endsText = type === 'text_end' ? !this.joinsParts : ENDS_JOINED_TEXT.has(type);
    if (endsText) {
      for (const block of this.parts.take()) this.pass(block);
      for (const source of this.sources.takeRest()) this.emit(source);
    }
    // The text already shows how it was cut short, so its ends are plain ones.
    if (type === 'text_end') this.emit({ type });
    else if (type === 'message_end') this.emit(withoutFinish(event));
    else if (type !== 'reasoning_delta') this.emit(event);
    else if (!this.isReasoning) this.emit({ type, text: '…' });
    this.isReasoning = type === 'reasoning_delta';
  }

  private pass(block: Block): void {
    const sources = this.sources.takeFor(block.text);
    this.emit(sources.length > 0 ? { ...block, sources } : block);
  }
}

const ENDS_JOINED_TEXT = new Set<Signal['type']>(['message_end', 'tool_start', 'file', 'buttons']);

const withoutFinish = ({ finish: _finish, timedOut: _timedOut, ...event }: MessageEnd): MessageEnd => event;
