import { charAt, charBefore } from '../../markdown/parse/characters.js';
import { ZERO_WIDTH_SPACE } from '../text.js';
import type { MarksDialect } from './dialect.js';

/** Makes marks open though they touch the text `before` them. Without `before`, they follow closing marks. */
export function padOpeners(
  { padding }: Pick<MarksDialect, 'padding'>,
  before: string | undefined,
  openers: string,
  text: string,
): string {
  // Side by side, two marks would run together, and a link after `!` would be an image.
  const apart = before === undefined || /^(?:``|!\[)/.test(before.slice(-1) + openers + text.charAt(0));
  const gap = apart ? ZERO_WIDTH_SPACE : '';
  const [outermost = ''] = /^(.)\1*/.exec(openers) ?? [];
  const inner = openers.slice(outermost.length);
  const side = padding?.(apart ? gap : charBefore(before, before.length), charAt(inner + text, 0));
  if (side === 'outside') return ZERO_WIDTH_SPACE + openers;
  return side && outermost ? gap + outermost + ZERO_WIDTH_SPACE + inner : gap + openers;
}

/** Makes marks close though they touch the text `after` them. */
export function padClosers(
  { padding }: Pick<MarksDialect, 'padding'>,
  text: string,
  closers: string,
  after: string,
): string {
  const inner = closers.replace(/(.)\1*$/, '');
  const side = padding?.(charAt(after, 0), charBefore(text + inner, text.length + inner.length));
  if (side === 'inside') return inner + ZERO_WIDTH_SPACE + closers.slice(inner.length);
  return side ? closers + ZERO_WIDTH_SPACE : closers;
}
