import { charAt, charBefore } from '../markdown/characters.js';
import type { Entity } from '../types.js';
import { ZERO_WIDTH_SPACE } from './dialect.js';
import type { Dialect, EntityKind, Marked, Markup } from './dialect.js';

type OpenEntity = Entity & { length: number };

const WORD_JOINER = '\u2060';

/**
 * A message being written in a dialect. Marks open only when text comes, and close before trailing white space and at
 * each line's end, so none is ever empty or misplaced.
 */
export class Page {
  /** What begins each further line. */
  indent = '';
  /** The marks that the next text should have, outermost first. */
  readonly marks: Markup[] = [];

  private readonly open: { markup: Markup; entity: OpenEntity | undefined }[] = [];
  /** White space held back, so that a mark can close before it. */
  private space = '';
  /** The last text written on this line, or `''` at its start. */
  private last = '';

  constructor(
    readonly dialect: Dialect,
    public text = '',
    readonly entities: Entity[] = [],
  ) {}

  /** Writes the dialect's own syntax, such as a list marker. */
  layout(text: string): void {
    this.text += text;
  }

  /** Writes text that must show as it is. */
  plain(text: string): void {
    let from = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      this.words(text.slice(from, end));
      this.endLine();
      this.layout(`\n${this.indent}`);
      from = end + 1;
    }
    this.words(from === 0 ? text : text.slice(from));
  }

  url(url: string): void {
    this.put(this.dialect.url?.(url) ?? url, this.marks);
  }

  code(code: string): void {
    const marked = this.dialect.code?.(code);
    if (!marked || code.trim() === '') return this.plain(code);
    if (!marked.entity) return this.put(marked.text, this.marks, true);
    // A code entity combines with no other: it interrupts a style, and gives way to a link.
    if (this.inLink) return this.put(marked.text, this.marks);
    this.put(marked.text, [marked.entity]);
  }

  /** Writes a code block, whose lines each begin with `indent`. */
  block({ text, entity }: Marked): void {
    const placed = entity && this.begin(entity);
    this.layout(this.indent === '' ? text : text.replaceAll('\n', `\n${this.indent}`));
    if (placed) this.finish(placed);
  }

  endLine(): void {
    this.close(0, '');
    this.space = '';
    this.last = '';
  }

  begin(kind: EntityKind): OpenEntity {
    const entity = { type: kind.type, offset: this.text.length, length: 0 };
    this.entities.push(kind.url === undefined && kind.language === undefined ? entity : Object.assign(entity, kind));
    return entity;
  }

  finish(entity: OpenEntity): void {
    entity.length = this.text.length - entity.offset;
    if (entity.length === 0) this.entities.splice(this.entities.lastIndexOf(entity), 1);
  }

  private get inLink(): boolean {
    return this.marks.some((markup) => 'url' in markup);
  }

  private words(text: string): void {
    const { live } = this.dialect;
    if (!live || this.inLink) return this.escaped(text);
    // What was written just before decides whether a word is live, and may be the first half of one.
    const before = this.space === '' ? charBefore(this.last, this.last.length) : ' ';
    const found = (before + text).search(live);
    if (found < 0) return this.escaped(text);
    if (found < before.length) return this.words(WORD_JOINER + text);
    for (const [index, part] of (before + text).split(live).entries()) {
      if (index % 2 === 1) this.code(part);
      else this.escaped(index === 0 ? part.slice(before.length) : part);
    }
  }

  private escaped(text: string): void {
    const trimmed = text.trimEnd();
    const words = trimmed.trimStart();
    if (this.last !== '') this.space += words === '' ? text : trimmed.slice(0, trimmed.length - words.length);
    if (words === '') return;
    const place = { lineStart: this.last === '', marked: this.marks.length > 0 };
    this.put(this.dialect.escape?.(words, place) ?? words, this.marks);
    this.space = text.slice(trimmed.length);
  }

  private put(text: string, marks: readonly Markup[], isMarked = false): void {
    const { open, space } = this;
    let kept = 0;
    while (kept < open.length && open[kept]?.markup === marks[kept]) kept += 1;
    const closed = this.close(kept, space === '' && kept === marks.length && !isMarked ? text : '');
    this.text += space;
    this.space = '';

    if (kept < marks.length || isMarked) {
      let openers = '';
      for (const markup of marks.slice(kept)) {
        open.push({ markup, entity: 'open' in markup ? undefined : this.begin(markup) });
        if ('open' in markup) openers += markup.open;
      }
      if (space === '' && (openers !== '' || isMarked)) openers = this.padOpeners(openers, text, closed);
      this.text += openers;
    }
    this.text += text;
    this.last = text;
  }

  private padOpeners(openers: string, text: string, afterCloser: boolean): string {
    // Side by side, a closer and an opener would run together.
    if (afterCloser || (this.last.endsWith('`') && text.startsWith('`'))) return ZERO_WIDTH_SPACE + openers;
    if (this.last === '' || openers.startsWith('['))
      return this.last.endsWith('!') ? ZERO_WIDTH_SPACE + openers : openers;
    const side = this.dialect.padding?.(
      charBefore(this.last, this.last.length),
      charAt(openers.replace(/^(.)\1*/, '') + text, 0),
    );
    return side === 'outside' ? ZERO_WIDTH_SPACE + openers : side && openers ? openers + ZERO_WIDTH_SPACE : openers;
  }

  /** Closes all but `kept` marks, just before `next`. Returns whether that took characters. */
  private close(kept: number, next: string): boolean {
    let closers = '';
    while (this.open.length > kept) {
      const { markup, entity } = this.open.pop() ?? {};
      if (entity) this.finish(entity);
      else if (markup && 'close' in markup) closers += markup.close;
    }
    if (closers === '') return false;
    const inside = this.last + closers.replace(/(.)\1*$/, '');
    const side =
      next === '' || closers.endsWith(')')
        ? undefined
        : this.dialect.padding?.(charAt(next, 0), charBefore(inside, inside.length));
    const pad = side === 'inside' ? closers.replace(/(.)\1*$/, `${ZERO_WIDTH_SPACE}$&`) : closers;
    this.text += side === 'outside' ? pad + ZERO_WIDTH_SPACE : pad;
    return true;
  }
}
