import { describeType } from '../support/describe.js';
import type { Machine } from '../support/operate.js';
import { withoutHalfPair } from '../support/text.js';
import type { ReplyEvent, ReplyInput } from './events.js';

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
}

const TEXT_END: Signal = { type: 'text_end' };
const MESSAGE_END: Signal = { type: 'message_end' };

/** Checks each input and passes it to `listener`. Every operator that takes tokens reads them through this. */
export const readReply = (listener: ReplyListener): Machine<ReplyInput> => new ReplyReader(listener);

class ReplyReader implements Machine<ReplyInput> {
  private partLength = 0;
  private inMessage = false;

  constructor(private readonly listener: ReplyListener) {}

  next(input: ReplyInput): void {
    if (typeof input === 'string') return this.text(input);
    if (!isReplyEvent(input)) throw notReplyInput(input);
    if (input.type === 'text_delta') return this.text(input.text);
    if (input.type === 'text_end') return this.endText();
    if (input.type === 'text_reset') return this.endText(input);
    if (input.type === 'message_end') return this.endMessage(input);
    if (input.type === 'tool_start') this.endText();
    // A tool's result comes between two responses, and begins neither.
    if (input.type !== 'tool_end') this.inMessage = true;
    this.listener.signal(input);
  }

  flush(failed: boolean): void {
    if (failed) this.listener.failed?.();
    if (this.inMessage) this.endMessage();
  }

  private text(delta: string): void {
    if (delta === '') return;
    this.inMessage = true;
    this.partLength += delta.length;
    if (this.partLength <= MAX_PART_LENGTH) return this.listener.text(delta);
    const allowed = withoutHalfPair(delta.slice(0, MAX_PART_LENGTH - this.partLength));
    if (allowed !== '') this.listener.text(allowed);
    throw new RangeError(
      "A text part is longer than 1,000,000 characters, so the reply ends there. Limit the model's output tokens, " +
        'or separate the parts with text_end events.',
    );
  }

  private endText(event = TEXT_END): void {
    if (this.partLength === 0) return;
    this.partLength = 0;
    this.listener.signal(event);
  }

  private endMessage(event = MESSAGE_END): void {
    this.endText();
    this.inMessage = false;
    this.listener.signal(event);
  }
}

function isReplyEvent(value: unknown): value is ReplyEvent {
  const event: Record<string, unknown> = Object(value);
  if (event.type === 'text_delta' || event.type === 'reasoning_delta') return typeof event.text === 'string';
  const { type, id, name } = event;
  if (type === 'tool_start') return typeof id === 'string' && typeof name === 'string';
  if (type === 'tool_end') return typeof id === 'string';
  return type === 'text_end' || type === 'text_reset' || type === 'message_end';
}

function notReplyInput(value: unknown): TypeError {
  const expected = 'Expected a string or a reply event, but got';
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
    return new TypeError(`${expected} bytes. Decode them first, with TextDecoderStream or setEncoding('utf8').`);
  }
  if (typeof value === 'object' && value !== null) {
    return new TypeError(
      `${expected} another kind of object. If it is a provider's chunk, wrap the stream in fromOpenAI, ` +
        "fromAnthropic, fromGoogle, fromAiSdk or fromStream; else map it to { type: 'text_delta', text }.",
    );
  }
  return new TypeError(
    `${expected} ${describeType(value)}. Emit a string for each chunk, and '' for a chunk without text.`,
  );
}
