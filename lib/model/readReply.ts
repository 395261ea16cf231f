import { describeType } from '../support/describe.js';
import type { Machine } from '../support/operate.js';
import { lengthOf } from '../support/fastStrings.js';
import { withoutHalfPair } from '../support/text.js';
import type { ReplyEvent, ReplyInput } from './events.js';
import { safelyNamed } from './fileName.js';
import { BROKEN_OFF, isCutShort, OMISSION, OUT_OF_TOKENS } from './textEnd.js';

/** The longest text part, in UTF-16 code units. A model that writes more is stuck in a loop. */
export const MAX_PART_LENGTH = 1_000_000;

/** Any event but text. */
export type Signal = Exclude<ReplyEvent, { type: 'text_delta' }>;

/** Hears a reply with every implied event made explicit. Text is never empty, and only text is ended or reset. */
export interface ReplyListener {
  text(text: string): void;
  signal(event: Signal): void;
  /** The source failed. Called before the `text_end` and `message_end` that close the reply. */
  failed?(): void;
  /** How much of the text it has heard was no text, and so does not count towards the limit on a part. */
  uncounted?(): number;
}

type MessageEnd = Extract<ReplyEvent, { type: 'message_end' }>;

const TEXT_END: Signal = { type: 'text_end' };
const MESSAGE_END: MessageEnd = { type: 'message_end' };

/** Checks each input and passes it to `listener`. Every operator that takes tokens reads them through this. */
export const readReply = (listener: ReplyListener): Machine<ReplyInput> => new ReplyReader(listener, false);

/** The same for an operator that shows the text. A part that had ended before its tokens ran out is followed by `[…]`. */
export const readAnswer = (listener: ReplyListener): Machine<ReplyInput> => new ReplyReader(listener, true);

class ReplyReader implements Machine<ReplyInput> {
  private partLength = 0;
  private inMessage = false;
  /** The open part has broken off. Its end waits for the next event, which may say why. */
  private isBroken = false;
  /** The response's last text part ended in the ordinary way, and no tool call followed it. */
  private looksWhole = false;

  constructor(
    private readonly listener: ReplyListener,
    private readonly marksOmission: boolean,
  ) {}

  next(input: ReplyInput): void {
    if (typeof input === 'string') return this.text(input);
    if (!isReplyEvent(input)) throw notReplyInput(input);
    if (input.type === 'text_delta') return this.text(input.text);
    if (isCutShort(input)) return void (this.isBroken = this.partLength > 0);
    if (input.type === 'text_end') return this.endText();
    if (input.type === 'text_reset') return this.endText(input);
    if (input.type === 'message_end') return this.endMessage(input);
    if (input.type === 'tool_start' || input.type === 'file') {
      this.endText();
      this.looksWhole = false;
    }
    // A tool's result comes between two responses, and begins neither.
    if (input.type !== 'tool_end') this.inMessage = true;
    this.listener.signal(input.type === 'file' ? { type: 'file', file: safelyNamed(input.file) } : input);
  }

  flush(failed: boolean): void {
    if (failed) this.listener.failed?.();
    this.isBroken ||= failed;
    if (this.inMessage) this.endMessage();
  }

  private text(delta: string): void {
    const length = lengthOf(delta);
    if (length === 0) return;
    if (this.isBroken) this.endText();
    this.inMessage = true;
    this.partLength += length;
    if (this.partLength <= MAX_PART_LENGTH) return this.listener.text(delta);
    this.overLimit(delta);
  }

  /** Passes on what there is room for. An image in that makes room for more. */
  private overLimit(delta: string): void {
    for (let rest = delta; ;) {
      const excess = this.partLength - MAX_PART_LENGTH - (this.listener.uncounted?.() ?? 0);
      if (excess <= 0) return this.listener.text(rest);
      const allowed = withoutHalfPair(rest.slice(0, -excess));
      if (allowed === '') break;
      this.listener.text(allowed);
      rest = rest.slice(allowed.length);
    }
    throw new RangeError(
      "A text part is longer than 1,000,000 characters, so the reply ends there. Limit the model's output tokens, " +
        'or separate the parts with text_end events.',
    );
  }

  private endText(event: Signal = this.isBroken ? BROKEN_OFF : TEXT_END): void {
    if (this.partLength === 0) return;
    this.partLength = 0;
    this.isBroken = false;
    this.looksWhole = event === TEXT_END;
    this.listener.signal(event);
  }

  private endMessage(event = MESSAGE_END): void {
    if (event.finish === 'length') {
      if (this.partLength > 0) this.endText(OUT_OF_TOKENS);
      else if (this.looksWhole && this.marksOmission) this.text(OMISSION);
    }
    if (event.finish === 'refusal') this.endText(BROKEN_OFF);
    this.endText();
    this.inMessage = this.looksWhole = false;
    this.listener.signal(event);
  }
}

function isReplyEvent(value: unknown): value is ReplyEvent {
  const event: Record<string, unknown> = Object(value);
  if (event.type === 'text_delta' || event.type === 'reasoning_delta') return typeof event.text === 'string';
  const { type, id, name } = event;
  if (type === 'tool_start') return typeof id === 'string' && typeof name === 'string';
  if (type === 'tool_end' || type === 'tool_input') return typeof id === 'string';
  if (type === 'source') return typeof event.url === 'string';
  if (type === 'unsendable') return typeof event.what === 'string';
  if (type === 'file') return isFile(Object(event.file));
  return type === 'text_end' || type === 'text_reset' || type === 'message_end';
}

const isFile = ({ name, mediaType, data }: Record<string, unknown>): boolean =>
  typeof name === 'string' && typeof mediaType === 'string' && ArrayBuffer.isView(data);

function notReplyInput(value: unknown): TypeError {
  const expected = 'Expected a string or a reply event, but got';
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
    return new TypeError(`${expected} bytes. Decode them first, with TextDecoderStream or setEncoding('utf8').`);
  }
  if (typeof value === 'object' && value !== null) {
    return new TypeError(
      `${expected} another kind of object. If it is a provider's chunk, wrap the stream in its source, ` +
        "such as fromOpenAI, fromAiSdk or fromStream; else map it to { type: 'text_delta', text }.",
    );
  }
  return new TypeError(
    `${expected} ${describeType(value)}. Emit a string for each chunk, and '' for a chunk without text.`,
  );
}
