import type { ReplyEvent } from '../model/index.js';
import { AnswerSoFar, type Place } from './answerSoFar.js';

/** The deepest indentation that is kept after something was removed. */
const MAX_INDENT = 32;

/** Passes on the answer of one text part, and closes the gaps that removed text leaves in it. */
export class AnswerWriter {
  /** Whether the part has more than white space. */
  hasBegun = false;
  private readonly soFar = new AnswerSoFar();
  private unsent = '';
  /** White space that waits for the answer to begin or go on. */
  private gap: string | undefined = '';
  private bordersOnCut = false;

  constructor(private readonly pass: (event: ReplyEvent) => void) {}

  /** Whether white space would now be held back. */
  get isInGap(): boolean {
    return this.gap !== undefined;
  }

  write(text: string): void {
    const shown = this.gap === undefined ? text : this.afterGap(this.gap, text);
    if (shown === '') return;
    this.soFar.add(shown);
    this.unsent += shown;
  }

  /** Something was removed here. `space` goes in its place, if the answer goes on. */
  cut(space = ''): void {
    const gap = (this.gap ?? '') + space;
    this.gap = '\n'.repeat(lineBreaks(gap)) + lastLine(gap).slice(0, MAX_INDENT);
    this.bordersOnCut = true;
  }

  /** Emits what has been written. */
  send(): void {
    if (this.unsent === '') return;
    this.pass({ type: 'text_delta', text: this.unsent });
    this.unsent = '';
  }

  end(): void {
    if (!this.bordersOnCut) this.unsent += this.gap ?? '';
    this.send();
  }

  place(): Place {
    const { gap = '' } = this;
    if (!this.hasBegun || gap.includes('\n'))
      return { position: 'lineStart', before: '', backticks: 0, isInXml: false, length: 0 };
    const place = this.soFar.place();
    return gap === '' ? place : { ...place, before: gap };
  }

  private afterGap(gap: string, text: string): string {
    const visible = text.trimStart();
    this.gap = gap + text.slice(0, text.length - visible.length);
    if (visible === '') return '';
    const space = this.bordersOnCut ? this.spaceToKeep(this.gap) : this.gap;
    this.gap = undefined;
    this.hasBegun = true;
    return space + visible;
  }

  /** What to keep of the white space `after` a cut, so that the two sides are as far apart as the wider one says. */
  private spaceToKeep(after: string): string {
    if (!this.hasBegun) return '';
    const before = this.soFar.trailingSpace();
    if (!after.includes('\n')) return before === '' ? after : '';
    return '\n'.repeat(Math.max(0, lineBreaks(after) - lineBreaks(before))) + lastLine(after);
  }
}

/** Counts up to two, which make a blank line. */
const lineBreaks = (space: string): number => space.split('\n', 3).length - 1;
const lastLine = (text: string): string => text.slice(text.lastIndexOf('\n') + 1);
