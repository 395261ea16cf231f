import { describeType } from '../support/describe.js';
import type { Machine } from '../support/operate.js';
import { lengthOf } from '../support/fastStrings.js';
import { withoutHalfPair } from '../support/text.js';
import type { HeldEvent, MessageEnd, ModelEvent, ReplyEvent, ReplyInput, TextEnd } from './events.js';
import { isFile } from './isFile.js';
import { safelyNamed } from './fileName.js';
import { ImageData } from './imageData.js';
import { CUT_SHORT, isCutShort, OMISSION } from './textEnd.js';

/** The longest text part, in UTF-16 code units. A model that writes more is stuck in a loop. */
export const MAX_PART_LENGTH = 1_000_000;

/** Any event of the model's but text. */
export type Signal = Exclude<ModelEvent, { type: 'text_delta' }>;

/** Hears a reply with every implied event made explicit. Text is never empty, and only text is ended or reset. */
export interface ReplyListener {
  text(text: string): void;
  signal(event: Signal): void;
  held?(event: HeldEvent): void;
  /** The source failed. Called before the `text_end` and `message_end` that close the reply. */
  failed?(): void;
}

/** The end of a text part, as `readAnswer` gives it. With `marksOmission`, a line `[…]` is to follow the text. */
export type AnswerEnd = TextEnd & { readonly marksOmission?: true };

const TEXT_END: TextEnd = { type: 'text_end' };
const COMMENTARY_END: TextEnd = { type: 'text_end', commentary: true };
const WITH_OMISSION: AnswerEnd = { type: 'text_end', cutShort: true, marksOmission: true };
const MESSAGE_END: MessageEnd = { type: 'message_end' };
/** These can come between two responses, and begin neither. */
const BETWEEN_RESPONSES: ReadonlySet<string> = new Set(['tool_end', 'tool_progress', 'approval']);

/** Checks each input and passes it to `listener`. Every operator that takes tokens reads them through this. */
export const readReply = (listener: ReplyListener): Machine<ReplyInput> => new ReplyReader(listener, false);

/** The same for an operator that shows the text, and so has to show where the token limit, a loop or a time-out ended it. */
export const readAnswer = (listener: ReplyListener): Machine<ReplyInput> => new ReplyReader(listener, true);

/** Where the text of a reply stands. */
type TextState =
  | 'none'
  | 'open'
  /** The open part was cut short. Its end waits for the next event, which may say why. */
  | 'cutShort'
  /** The response's last part ended in the ordinary way, so nothing shows yet if the token limit follows. */
  | 'looksWhole'
  | 'ended';

class ReplyReader implements Machine<ReplyInput> {
  private state: TextState = 'none';
  private partLength = 0;
  private inMessage = false;
  private readonly images = new ImageData();

  constructor(
    private readonly listener: ReplyListener,
    private readonly showsText: boolean,
  ) {}

  next(input: ReplyInput): void {
    if (typeof input === 'string') return this.text(input);
    if (!isReplyEvent(input)) throw notReplyInput(input);
    if (input.type === 'text_delta') return this.text(input.text);
    if (input.type === 'held') return this.listener.held?.(input);
    if (isCutShort(input)) return this.cutShort();
    if (input.type === 'text_end')
      return this.endText(input.commentary && this.state === 'open' ? COMMENTARY_END : undefined);
    if (input.type === 'text_reset') return this.endText(input);
    if (input.type === 'message_end') return this.endMessage(input);
    if (input.type === 'tool_start' || input.type === 'file' || input.type === 'buttons') this.endAllText();
    if (!BETWEEN_RESPONSES.has(input.type)) this.inMessage = true;
    this.listener.signal(input.type === 'file' ? { type: 'file', file: safelyNamed(input.file) } : input);
  }

  flush(failed: boolean): void {
    if (failed) {
      this.listener.failed?.();
      this.cutShort();
    }
    if (this.inMessage) this.endMessage(MESSAGE_END);
  }

  plainRoom(): number {
    return this.state === 'open' ? MAX_PART_LENGTH - this.partLength : 0;
  }

  private get isInText(): boolean {
    return this.state === 'open' || this.state === 'cutShort';
  }

  private text(delta: string): void {
    const length = lengthOf(delta);
    if (length === 0) return;
    if (this.state === 'cutShort') this.endText();
    this.state = 'open';
    this.inMessage = true;
    // An image that is still in the text when it is shown has not become a file.
    this.partLength += this.showsText ? length : length - this.images.countIn(delta);
    if (this.partLength <= MAX_PART_LENGTH) return this.listener.text(delta);

    const allowed = withoutHalfPair(delta.slice(0, MAX_PART_LENGTH - this.partLength));
    if (allowed !== '') this.listener.text(allowed);
    throw new RangeError(
      "A text part is longer than 1,000,000 characters, so the reply ends there. Limit the model's output tokens, " +
        'or separate the parts with text_end events.',
    );
  }

  private cutShort(): void {
    if (this.state === 'open') this.state = 'cutShort';
  }

  private endText(event: Signal = this.state === 'cutShort' ? CUT_SHORT : TEXT_END): void {
    if (!this.isInText) return;
    this.partLength = 0;
    this.state = event === TEXT_END || event === COMMENTARY_END ? 'looksWhole' : 'ended';
    this.listener.signal(event);
  }

  private endAllText(): void {
    this.endText();
    if (this.state === 'looksWhole') this.state = 'ended';
  }

  private endMessage(event: MessageEnd): void {
    if (event.finish) this.cutShort();
    const wasBrokenOff = event.timedOut || event.finish === 'loop';
    if (this.showsText && (event.finish === 'length' || wasBrokenOff)) {
      if (this.isInText) this.endText(WITH_OMISSION);
      else if (this.state === 'looksWhole' || (this.state === 'ended' && wasBrokenOff)) this.text(OMISSION);
    }
    this.endAllText();
    this.inMessage = false;
    this.listener.signal(event);
  }
}

/** The fields of these events that must be strings. */
const STRINGS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['tool_start', ['id', 'name']],
  ['approval', ['id', 'name']],
  ['tool_progress', ['id', 'text']],
  ['tool_input', ['id']],
  ['tool_end', ['id']],
  ['source', ['url']],
  ['unsendable', ['what']],
]);

function isReplyEvent(value: unknown): value is ReplyEvent {
  const event: Record<string, unknown> = Object(value);
  const { type } = event;
  if (type === 'text_delta' || type === 'reasoning_delta') return typeof event.text === 'string';
  if (type === 'text_end' || type === 'text_reset' || type === 'message_end') return true;
  if (type === 'held') return event.as !== 'held' && isReplyEvent({ ...event, type: event.as });
  if (type === 'buttons') return Array.isArray(event.buttons);
  if (type === 'file') return isFile(event.file);
  return STRINGS.get(type)?.every((field) => typeof event[field] === 'string') ?? false;
}

/** What `isReplyEvent` asks of an event that a bot may make itself, in words. */
function needsOf(type: unknown): string | undefined {
  if (type === 'buttons') return 'an array as buttons';
  if (type === 'file') return 'a file { name, mediaType, data }, with a Uint8Array as data';
  const fields = STRINGS.get(type);
  return fields && `a string as ${fields.join(' and as ')}`;
}

function notReplyInput(value: unknown): TypeError {
  const expected = 'Expected a string or a reply event, but got';
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
    return new TypeError(`${expected} bytes. Decode them first, with TextDecoderStream or setEncoding('utf8').`);
  }
  const { type } = Object(value);
  const needs = needsOf(type);
  if (needs)
    return new TypeError(
      `An event of the type ${type} needs ${needs}. If it is a provider's chunk, wrap the stream in its source.`,
    );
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
