import type { ReplyEvent, Signal } from '../model/index.js';
import { AnswerSoFar } from './answerSoFar.js';
import { imagesIn, mayBeMarkers, type Attachable, type TextOrAttachable } from './attachables.js';
import { mayOpenFence, withoutMargin } from './fences.js';
import type { Filter } from './filterReply.js';

/** Text that has images or code blocks in it, and the same text divided at them. */
export type AttachableText = Extract<ReplyEvent, { type: 'text_delta' }> & {
  readonly divided: readonly TextOrAttachable[];
};

const OPENING_FENCE = /^([ \t>]{0,40})(`{3,}|~{3,})[ \t]*([^\s`]+)[^`]*$/;
/** How much of a line is held, at most, to see whether it is a fence or an image's marker. */
const HEAD_LENGTH = 200;
/** So many are asked for at once, which is as many as an album has. */
const MOST_IN_A_ROW = 10;

interface OpenBlock {
  readonly language: string;
  readonly fence: string;
  readonly lines: [opening: string, ...others: string[]];
}

/**
 * Finds the images, and the fenced code in some languages, and marks them in the text. Those with only white space
 * between them leave together, so that their files can be made at once and share an album.
 */
export class AttachFilter implements Filter {
  private soFar = new AnswerSoFar();
  /** The line being written: what has been passed on, and what is held. */
  private passed = '';
  private held = '';
  private holdsImage = false;
  private block: OpenBlock | undefined;
  /** Images and blocks that follow one another, with the white space between them. */
  private row: TextOrAttachable[] = [];

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly wantsImages: boolean,
    /** In lower case. */
    private readonly languages: readonly string[],
  ) {}

  text(text: string): void {
    for (const slice of text.split(/(?<=\n)/)) {
      this.held += slice;
      if (slice.endsWith('\n')) this.endLine();
      else if (!this.block && !this.holdsImage) this.passWhatIsPlain();
    }
  }

  holds(): boolean {
    return this.held !== '' || this.block !== undefined || this.row.length > 0;
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      this.endLine();
      // A block that never closed may be only the start of its code, so it stays text.
      this.write(this.block?.lines.join('') ?? '');
      this.endRow();
      this.reset();
    }
    this.pass(event);
  }

  failed(): void {
    this.write((this.block?.lines.join('') ?? '') + this.held);
    this.endRow();
  }

  reset(): void {
    this.soFar = new AnswerSoFar();
    [this.passed, this.held, this.holdsImage, this.block, this.row] = ['', '', false, undefined, []];
  }

  private passWhatIsPlain(): void {
    const { held } = this;
    const imageAt = this.wantsImages ? held.search(/!(?:\[|$)/) : -1;
    this.holdsImage = imageAt >= 0 && imageAt < held.length - 1;
    const plain = imageAt < 0 ? held : held.slice(0, imageAt);
    const isHead = this.passed === '' && plain.length <= HEAD_LENGTH;
    if (isHead && (mayBeMarkers(plain) || mayOpenFence(plain))) return;
    this.write(plain);
    this.passed += plain;
    this.held = held.slice(plain.length);
  }

  private endLine(): void {
    const { passed, held, block } = this;
    [this.passed, this.held, this.holdsImage] = ['', '', false];
    if (block) return this.addToBlock(block, held);
    const line = passed + held;
    const [, margin = '', fence = '', name = ''] = line.length <= HEAD_LENGTH ? (OPENING_FENCE.exec(line) ?? []) : [];
    const language = name.toLowerCase();
    if (this.languages.includes(language)) {
      this.soFar.add(margin);
      const isInCode = this.soFar.place().position === 'literal';
      this.soFar.add(line.slice(margin.length));
      if (isInCode) return this.write(held);
      this.block = { language, fence, lines: [line] };
    } else if (this.wantsImages) {
      const [first, ...others] = imagesIn(line, this.soFar);
      for (const piece of [first.slice(passed.length), ...others]) {
        if (typeof piece === 'string') this.write(piece);
        else this.addToRow(piece);
      }
    } else {
      this.soFar.add(line);
      this.write(held);
    }
  }

  private addToBlock({ language, fence, lines }: OpenBlock, line: string): void {
    this.soFar.add(line);
    lines.push(line);
    const bare = withoutMargin(line, lines[0]).trim();
    if (!bare.startsWith(fence) || bare.replaceAll(fence.charAt(0), '') !== '') return;
    this.block = undefined;
    const alone = lines.map((one) => withoutMargin(one, lines[0]).replace(/\r?\n$/, ''));
    const code = { language, source: alone.slice(1, -1).join('\n') };
    this.addToRow({ written: lines.join(''), standsFor: alone.join('\n'), code });
  }

  private addToRow(attachable: Attachable): void {
    if (this.row.filter((piece) => typeof piece !== 'string').length === MOST_IN_A_ROW) this.endRow();
    this.row.push(attachable);
  }

  private write(text: string): void {
    if (text === '') return;
    if (this.row.length > 0 && text.trim() === '') return void this.row.push(text);
    this.endRow();
    this.pass({ type: 'text_delta', text });
  }

  private endRow(): void {
    const divided = this.row.splice(0);
    const text = divided.map((piece) => (typeof piece === 'string' ? piece : piece.written)).join('');
    const event: AttachableText = { type: 'text_delta', text, divided };
    if (text !== '') this.pass(event);
  }
}
