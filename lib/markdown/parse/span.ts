import type { Formula, InlineNode, Style } from '../../model/document.js';

/** What a span is to the splitter. A rule's span takes the kind that is cut as it should be, and brings its own `show`. */
export type SpanKind =
  | Style
  | 'code'
  | 'link'
  | 'image'
  | 'autolink'
  | 'url'
  | 'tex'
  | 'escape'
  | 'entity'
  /** A pair in a link's label, half of which would end the link or begin another. */
  | 'brackets'
  /** What is never cut, and holds no markup. With no `show`, it is shown as written. */
  | 'literal'
  /** Content between an opener and a closer, which a cut repeats. */
  | 'element';

export const isEmphasis = (kind: SpanKind): kind is Style => kind === 'bold' || kind === 'italic' || kind === 'strike';

/** Inline markup from `start` to `end`, whose content lies between `from` and `to`. */
export interface Span {
  readonly kind: SpanKind;
  readonly start: number;
  readonly from: number;
  readonly to: number;
  readonly end: number;
  readonly show?: Show | undefined;
}

/** Adds a span's nodes. It returns false to leave out only the span's marks, and have its content read in its place. */
export type Show = (span: Span, tree: InlineTree) => boolean | void;

/** The nodes of a text, as they are being made. */
export interface InlineTree {
  readonly text: string;
  /** How many styles, links and elements are around this place. */
  readonly depth: number;
  /** The last number of each list that is open in this text, or nothing for bullets. */
  readonly lists: (number | undefined)[];
  add(node: InlineNode): void;
  /** These two return what a `Show` does. */
  addStyle(style: Style, span: Span): boolean;
  addLink(url: string, span: Span): boolean;
  addContent(span: Span): void;
  /** The nodes of a span's content, which are not added. */
  contentOf(span: Span): InlineNode[];
  /** Ends the line. The next begins with `marker` once it has content. With no marker, one that is waiting stays. */
  breakLine(marker?: string): void;
  /** Rules reach these two through the tree, so that a bundle that only splits holds no tables of TeX or entities. */
  formula(source: string): Formula;
  decode(entities: string): string;
}

export const spanOf = (kind: SpanKind, start: number, end: number, opener = 0, closer = opener, show?: Show): Span => ({
  kind,
  start,
  from: start + opener,
  to: end - closer,
  end,
  show,
});
