import { parse } from './parse.js';
import { Unconvertible } from './tree.js';
import { write } from './write.js';

/**
 * Writes a TeX formula, given without its delimiters, as Unicode text with `\n` between its lines.
 * Gives `undefined` unless the whole of it can be converted.
 */
export function texToUnicode(tex: string): string | undefined {
  // Some models escape every backslash, and `\\pi` would else be a line break and two letters.
  const isEscaped = /\\[a-z]{2}/i.test(tex) && !tex.replaceAll('\\\\', '').includes('\\');
  return (isEscaped ? convert(tex.replaceAll('\\\\', '\\')) : undefined) ?? convert(tex);
}

function convert(tex: string): string | undefined {
  try {
    return write([parse(tex)])[0]?.lines || undefined;
  } catch (error) {
    if (error instanceof Unconvertible) return undefined;
    throw error;
  }
}
