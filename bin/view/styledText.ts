import type { Content } from '../../index.js';
import { printable } from '../printable.js';
import type { Screen, Style } from '../screen.js';

const ENTITY_STYLES: Record<string, Style> = {
  bold: 'bold',
  italic: 'italic',
  strikethrough: 'strike',
  text_link: 'underline',
  code: 'cyan',
  pre: 'cyan',
  blockquote: 'green',
};

/** A message's text with its entities as terminal styles, and each link's target after its label. */
export function styledText({ text, entities = [] }: Content, screen: Screen): string {
  const spans = entities.map((entity) => ({ ...entity, end: entity.offset + entity.length }));
  const edges = new Set([text.length, ...spans.flatMap(({ offset, end }) => [offset, end])]);
  let styled = '';
  let from = 0;
  for (const to of [...edges].sort((a, b) => a - b)) {
    const around = spans.filter(({ offset, end }) => offset <= from && to <= end);
    const styles = around.flatMap(({ type }) => ENTITY_STYLES[type] ?? []);
    const paint = (line: string): string => styles.reduce((inner, style) => screen.paint(style, inner), line);
    // Line by line, so that no style runs into the gutter.
    styled += printable(text.slice(from, to)).replace(/[^\n]+/g, paint);
    for (const { url, end } of spans) if (url && end === to) styled += ` ${screen.paint('dim', `<${printable(url)}>`)}`;
    from = to;
  }
  return styled;
}
