import { parse } from './parse.js';
import { FRAME, withoutFrames } from './segments.js';
import { Unconvertible } from './tree.js';
import { write } from './write.js';
import { writeTable } from './writeTable.js';

/**
 * Writes a TeX formula, given without its delimiters, as Unicode text with `\n` between its lines.
 * Gives `undefined` unless the whole of it can be converted.
 */
export const texToUnicode = (tex: string): string | undefined => texToParts(tex)?.join('');

/** The same text in parts, of which every second one is boxed: `x = \boxed{2}` gives `['x = ', '2', '']`. */
export function texToParts(tex: string): string[] | undefined {
  const framed = withFrames(withoutFrames(tex));
  if (framed === undefined) return undefined;
  return FRAME_EDGE.test(framed) ? framed.replace(BETWEEN_FRAMES, '$1').split(FRAME_EDGE) : [framed];
}

const FRAME_EDGE = new RegExp(`[${FRAME.start}${FRAME.end}]`);
const BETWEEN_FRAMES = new RegExp(`${FRAME.end}([ ·]*)${FRAME.start}`, 'g');

function withFrames(tex: string): string | undefined {
  // Some models escape every backslash, and `\\pi` would else be a line break and two letters.
  const isEscaped = tex.includes('\\\\') && /\\[a-z]{2}/i.test(tex) && !tex.replaceAll('\\\\', '').includes('\\');
  return (isEscaped ? convert(tex.replaceAll('\\\\', '\\')) : undefined) ?? convert(tex);
}

function convert(tex: string): string | undefined {
  try {
    return writeTable(parse(tex), write).lines || undefined;
  } catch (error) {
    if (error instanceof Unconvertible) return undefined;
    throw error;
  }
}
