import { literal } from '../chunks/literal.js';
import { safelyNamed } from '../model/fileName.js';
import type { Note, ReplyEvent, Signal } from '../model/index.js';
import { decodeBase64 } from '../support/base64.js';
import { GatheredText } from '../support/gatheredText.js';
import { AnswerSoFar } from './answerSoFar.js';
import type { Filter } from './filterReply.js';

const LARGEST_IMAGE_BYTES = 5_000_000;
/** The length of those bytes in base64, with its padding. */
const LONGEST_BASE64 = 6_666_668;

/** `![label](data:image/png;base64,` */
const OPENER = /!\[([^[\]\n]{0,200})\]\(data:image\/([\w+.-]{1,30})(?:;[\w=-]{1,30})?;base64,/iy;
const OPENER_BEGUN = /!(?:\[[^[\]\n]{0,200}(?:\](?:\((?:d|da|dat|data|data:[\w/+.;=-]{0,80})?)?)?)?$/iy;
const NOT_BASE64 = /[^\w+/=-]/;
/** `)`, perhaps after a title. */
const CLOSER = /^(?: "[^"\n]{0,200}")?\)/;
const CLOSER_BEGUN = /^(?: (?:"[^"\n]{0,200}"?)?)?$/;

const refusal = (why: string): Note => ({
  code: 'image-refused',
  message: `A data: image in the text ${why}, so only its label was sent. Emit an image as a file event instead.`,
});

interface Image {
  readonly label: string;
  readonly subtype: string;
  /** Gone once the image has been refused. */
  base64: GatheredText | undefined;
  length: number;
  /** Whether its base64 has ended, so that only the closing bracket is awaited. */
  isRead: boolean;
}

/** Turns each `data:` image outside code into a file in its place. `labelled` says whether its label may name it. */
export class ImageFilter implements Filter {
  private soFar = new AnswerSoFar();
  private held = '';
  private image: Image | undefined;

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly onNote: (note: Note) => void,
    private readonly labelled: boolean,
  ) {}

  text(text: string): void {
    if (this.held === '' && !this.image && !text.includes('!')) return this.write(text);
    let rest = this.held + text;
    this.held = '';
    while (rest !== '') rest = this.image ? this.readImage(this.image, rest) : this.findImage(rest);
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      if (this.image) this.refuse(this.image, 'broke off');
      this.write(this.held);
      this.reset();
    }
    this.pass(event);
  }

  reset(): void {
    [this.soFar, this.held, this.image] = [new AnswerSoFar(), '', undefined];
  }

  plainRoom(): number {
    return this.held !== '' || this.image ? 0 : Infinity;
  }

  failed(): void {
    if (this.image) this.refuse(this.image, 'broke off');
    else this.write(this.held);
  }

  /** Passes on the text up to the next image, and gives what follows its opener. */
  private findImage(text: string): string {
    let from = 0;
    for (let at = text.indexOf('!'); at >= 0; at = text.indexOf('!', at + 1)) {
      OPENER.lastIndex = OPENER_BEGUN.lastIndex = at;
      const [opener, label = '', subtype = ''] = OPENER.exec(text) ?? [];
      if (!opener && !OPENER_BEGUN.test(text)) continue;
      this.write(text.slice(from, at));
      from = at;
      if (!opener) {
        this.held = text.slice(at);
        return '';
      }
      const { position, backticks } = this.soFar.place();
      if (position === 'literal' || backticks > 0) continue;
      this.image = { label, subtype: subtype.toLowerCase(), base64: new GatheredText(), length: 0, isRead: false };
      return text.slice(at + opener.length);
    }
    this.write(text.slice(from));
    return '';
  }

  /** Takes what belongs to the image, and gives the rest. */
  private readImage(image: Image, text: string): string {
    const end = image.isRead ? 0 : text.search(NOT_BASE64);
    const data = end < 0 ? text : text.slice(0, end);
    const rest = text.slice(data.length);
    image.length += data.length;
    if (image.length > LONGEST_BASE64) this.refuse(image, `is larger than ${LARGEST_IMAGE_BYTES / 1e6} MB`);
    image.base64?.add(data);
    image.isRead = end >= 0;

    const closer = CLOSER.exec(rest)?.[0];
    if (closer === undefined && CLOSER_BEGUN.test(rest)) {
      this.held = rest;
      return '';
    }
    this.image = undefined;
    const bytes = closer && decode(image.base64?.take() ?? '');
    if (bytes && bytes.length > 0) this.send(image, bytes);
    else this.refuse(image, 'is not valid base64');
    return rest.slice(closer?.length);
  }

  private send({ label, subtype }: Image, data: Uint8Array): void {
    const stem = (this.labelled && label.replace(/[/\\]/g, ' ').trim()) || 'image';
    const extension = `.${subtype.replace(/\+.*/, '')}`;
    const name = stem.endsWith(extension) ? stem : stem + extension;
    this.pass({ type: 'text_end' });
    this.pass({ type: 'file', file: safelyNamed({ name, mediaType: `image/${subtype}`, data }) });
    this.soFar = new AnswerSoFar();
  }

  private refuse(image: Image, why: string): void {
    if (!image.base64) return;
    image.base64 = undefined;
    this.write(image.label.trim() === '' ? literal('[image]') : image.label);
    this.onNote(refusal(why));
  }

  private write(text: string): void {
    if (text === '') return;
    this.soFar.add(text);
    this.pass({ type: 'text_delta', text });
  }
}

function decode(base64: string): Uint8Array | undefined {
  try {
    return decodeBase64(base64);
  } catch {
    return undefined;
  }
}
