import { charBefore } from '../markdown/parse/characters.js';
import type { Entity } from '../model/messages.js';
import { WORD_JOINER, ZERO_WIDTH_SPACE } from './dialect.js';
import type { Dialect, EntityKind, Marked, Markup } from './dialect.js';
import { padClosers, padOpeners } from './padding.js';

type OpenEntity = Entity & { length: number };

const isLink = (markup: Markup): boolean => ('open' in markup ? markup.open === '[' : markup.url !== undefined);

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

  url(url: string, next = ''): void {
    this.put(this.dialect.url?.(url, next) ?? url, this.marks);
  }

  code(code: string): void {
    const marked = this.dialect.code?.(code);
    if (!marked || code.trim() === '') return this.plain(code);
    const { text, entity, unstyled } = marked;
    if (!entity) return this.put(text, unstyled ? this.marks.filter(isLink) : this.marks, true);
    // A code entity combines with no other: it interrupts a style, and gives way to a link.
    this.put(text, this.marks.some(isLink) ? this.marks : [entity]);
  }

  /** Writes a code block, whose lines each begin with `indent`. */
  block({ text, entity }: Marked): void {
    const placed = entity && this.begin(entity);
    this.layout(this.indent === '' ? text : text.replaceAll('\n', `\n${this.indent}`));
    if (placed) this.finish(placed);
  }

  endLine(): void {
    if (this.open.length > 0) this.close(0, '');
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

  private words(text: string): void {
    const { live } = this.dialect;
    const mayBeLive = live && (live.signs.test(text) || (this.space === '' && live.signs.test(this.last.slice(-1))));
    if (!mayBeLive || this.marks.some(isLink)) return this.escaped(text);
    // What was written just before decides whether a word is live, and may be the first half of one.
    const before = this.space === '' ? charBefore(this.last, this.last.length) : ' ';
    const found = (before + text).search(live.words);
    if (found < 0) return this.escaped(text);
    if (found < before.length) return this.words(WORD_JOINER + text);
    for (const [index, part] of (before + text).split(live.words).entries()) {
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

  /** Writes text under `marks`, closing and opening whatever that takes. `isCode` says that it brings marks of its own. */
  private put(text: string, marks: readonly Markup[], isCode = false): void {
    const { open, space } = this;
    let kept = 0;
    while (kept < open.length && open[kept]?.markup === marks[kept]) kept += 1;
    const opens = kept < marks.length || isCode;
    const closed = this.close(kept, space !== '' ? '' : opens ? ZERO_WIDTH_SPACE : text);
    this.text += space;
    this.space = '';

    if (opens) {
      let openers = '';
      for (let index = kept; index < marks.length; index += 1) {
        const markup = marks[index] as Markup;
        open.push({ markup, entity: 'open' in markup ? undefined : this.begin(markup) });
        if ('open' in markup) openers += markup.open;
      }
      const touches = space === '' && this.last !== '' && (openers !== '' || isCode);
      this.text += touches ? padOpeners(this.dialect, closed ? undefined : this.last, openers, text) : openers;
    }
    this.text += text;
    this.last = text;
  }

  /** Closes all but `kept` marks, just before `next`. Returns whether that took characters. */
  private close(kept: number, next: string): boolean {
    let closers = '';
    while (this.open.length > kept) {
      const { markup, entity } = this.open.pop() ?? {};
      if (entity) this.finish(entity);
      else if (markup && 'close' in markup) closers += markup.close;
    }
    if (closers !== '') this.text += next === '' ? closers : padClosers(this.dialect, this.last, closers, next);
    return closers !== '';
  }
}
