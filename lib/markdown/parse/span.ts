import type { Style } from '../../model/document.js';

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
  | 'lineBreak'
  /** A pair in a link's label, half of which would end the link or begin another. */
  | 'brackets'
  /** A name or a path, whose marks are its own. */
  | 'literal'
  /** A pair of HTML tags. */
  | 'element'
  /** One tag of an element that holds blocks. */
  | 'wrapper'
  /** `<address|label>` */
  | 'pipedLink'
  /** `[label][name]` */
  | 'reference'
  /** A footnote's mark, or the name that begins a footnote or a link's definition. */
  | 'note'
  /** `[!NOTE]` */
  | 'alert';

/** Inline markup from `start` to `end`, whose content lies between `from` and `to`. */
export interface Span {
  readonly kind: SpanKind;
  readonly start: number;
  readonly from: number;
  readonly to: number;
  readonly end: number;
}

export const spanOf = (kind: SpanKind, start: number, end: number, opener = 0, closer = opener): Span => ({
  kind,
  start,
  from: start + opener,
  to: end - closer,
  end,
});
