import { charBefore } from '../../markdown/parse/characters.js';
import type { Content, Entity, Style, Writer } from '../../model/index.js';
import { isLink, Page, type Layout, type Mark } from '../page.js';
import { pageWriter } from '../pageWriter.js';
import { WORD_JOINER } from '../text.js';

/** An entity that has no place in a text yet. */
export type EntityKind = Omit<Entity, 'offset' | 'length'>;

/** Which entity a platform has for each element. */
export interface RangesDialect extends Pick<Layout, 'bullets' | 'quote'> {
  readonly styles: Readonly<Record<Style, EntityKind>>;
  /** Nothing, where the link would not work: it is then written as `label (url)`. */
  readonly link?: (url: string) => EntityKind | undefined;
  /** It combines with no other entity: it interrupts a style, and gives way to a link. */
  readonly code: EntityKind;
  readonly codeBlock: (code: string, language: string) => { readonly text: string; readonly entity: EntityKind };
  /** In place of `quote`. Quotes within it add nothing. */
  readonly quoteEntity?: EntityKind;
  /** Mentions and commands, which are set as code outside formulas: `words` captures one, and each begins with one of `signs`. */
  readonly live?: { readonly signs: RegExp; readonly words: RegExp };
}

/** Writes plain text, with its formatting beside it as `entities`. */
export const rangesWriter = (dialect: RangesDialect): Writer<Content> => pageWriter(() => new RangesPage(dialect));

/** A platform that finds addresses by itself takes in all that touches one, but for closing punctuation. */
const ENDS_AN_ADDRESS = /^[.,:;!?)\]'"]*(?:\s|$)/;

/** `(a + b)/2` and `5%/year` divide, and nobody copies them. `$(pwd)/bin` is a path, which has to stay as it is. */
const ENDS_A_TERM = /(?:(?<!\$\(.*)\)|\d%|[\]|!°′+⁺⁻\p{Sc}])$/u;
const LONGEST_TERM = 60;
const DIVISOR = /^\/\w+(?:[-./]\d+)*$/;

/** A live word that looks the same, but that the platform no longer finds. */
const withJoiner = (word: string): string => word.charAt(0) + WORD_JOINER + word.slice(1);

type Kind = EntityKind & Mark;
type Growing = { -readonly [Field in keyof Entity]: Entity[Field] };

class RangesPage extends Page<Kind> {
  /** The entity of each open mark. */
  private readonly growing: Growing[] = [];
  private inQuote = false;
  /** The bare address that was written last, until other text follows. */
  private address: string | undefined;

  constructor(readonly layout: RangesDialect) {
    super();
  }

  styleMark(style: Style): Kind {
    return this.layout.styles[style];
  }

  linkMark(url: string): Kind | undefined {
    const kind = this.layout.link?.(url);
    return kind && { ...kind, isLink: true };
  }

  code(code: string): void {
    if (code.trim() === '') return this.plain(code);
    if (this.marks.some(isLink)) return this.put(code, this.marks);
    // Or one entity would go on over the space between `a` and `b`.
    if (this.space !== '') this.close(0);
    this.put(code, [this.layout.code]);
  }

  codeBlock(code: string, language: string): void {
    const { text, entity } = this.layout.codeBlock(code, language);
    this.covered(entity, () => this.lines(text));
  }

  url(url: string): void {
    this.put(url, this.marks);
    if (!this.marks.some(isLink)) this.address = url;
  }

  override quoted(write: () => void): void {
    const { quoteEntity } = this.layout;
    if (this.inQuote || !quoteEntity) return write();
    this.inQuote = true;
    this.covered(quoteEntity, write);
    this.inQuote = false;
  }

  override withoutCommands(text: string): string {
    const { live } = this.layout;
    if (!live?.signs.test(text)) return text;
    return text
      .split(live.words)
      .map((part, index) => (index % 2 === 1 ? withJoiner(part) : part))
      .join('');
  }

  protected words(text: string): void {
    const { live } = this.layout;
    const mayBeLive =
      live &&
      (live.signs.test(text) || (this.space === '' && this.last !== '' && live.signs.test(this.last.slice(-1))));
    if (!mayBeLive || this.marks.some(isLink)) return this.asWritten(text);
    // What was written just before decides whether a word is live, and may be the first half of one.
    const before = this.space === '' ? charBefore(this.last, this.last.length) : ' ';
    const found = (before + text).search(live.words);
    if (found < 0) return this.asWritten(text);
    if (found < before.length) return this.words(WORD_JOINER + text);
    const parts = (before + text).split(live.words);
    for (const [index, part] of parts.entries()) {
      if (index % 2 === 0) this.asWritten(index === 0 ? part.slice(before.length) : part);
      else if (ENDS_A_TERM.test(parts[index - 1]?.slice(-LONGEST_TERM) ?? '') && DIVISOR.test(part))
        this.asWritten(withJoiner(part));
      else this.code(part);
    }
  }

  protected close(kept: number): void {
    while (this.open.length > kept) {
      this.open.pop();
      this.finish(this.growing.pop() as Growing);
    }
  }

  private asWritten(text: string): void {
    this.trimmed(text, (words) => this.put(words, this.marks));
  }

  private put(text: string, marks: readonly Kind[]): void {
    if (this.address !== undefined) this.endAddress(this.address, text);
    this.close(this.shared(marks));
    this.text += this.space;
    for (let index = this.open.length; index < marks.length; index += 1) {
      this.open.push(marks[index] as Kind);
      this.growing.push(this.begin(marks[index] as Kind));
    }
    this.text += text;
    this.space = '';
    this.last = text;
  }

  /** Makes the address a link if `next` would otherwise become part of it, as in `https://example.com/a。Next`. */
  private endAddress(address: string, next: string): void {
    this.address = undefined;
    if (this.last !== address || this.space !== '' || ENDS_AN_ADDRESS.test(next)) return;
    const kind = this.layout.link?.(address);
    if (kind) this.finish(this.begin(kind, this.text.length - address.length));
  }

  private covered(kind: EntityKind, write: () => void): void {
    const entity = this.begin(kind);
    write();
    this.finish(entity);
  }

  private begin({ type, url, language }: EntityKind, offset = this.text.length): Growing {
    const entity: Growing = { type, offset, length: 0 };
    if (url !== undefined) entity.url = url;
    if (language !== undefined) entity.language = language;
    this.entities.push(entity);
    return entity;
  }

  private finish(entity: Growing): void {
    entity.length = this.text.length - entity.offset;
    if (entity.length === 0) this.entities.splice(this.entities.lastIndexOf(entity), 1);
  }
}
