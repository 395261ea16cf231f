import { markdownLink, type TextPosition } from './dialect.js';

type Escape = (text: string, position?: Partial<TextPosition>) => string;

const HOST = String.raw`www\.[a-z\d][\p{sc=Latin}\d_.-]*(?::\d+)?`;
const PATH = String.raw`[/?#](?:[\p{L}\p{M}\p{N}/?#&=%+~.,:;@!$_-]|\([^\s()]{0,100}\))*`;
const ADDRESS = new RegExp(String.raw`(?<![^\s*_~([\]])(${HOST}(?:${PATH})?(?<![.,:;!?_~]))`, 'iu');

/**
 * Makes a dialect's `escape` write each `www.` address as a link. Left bare, it would take in whatever touches it, so that
 * `www.a.com\_` would show its backslash and `**www.a.com**の` its stars.
 */
export function linkWww(escape: Escape): Escape {
  return (text, position) => {
    if (!text.includes('www.') || position?.inLink) return escape(text, position);
    const writePart = (part: string, index: number): string => {
      const link = index % 2 === 1 ? markdownLink(`http://${part}`) : undefined;
      if (!link) return escape(part, index === 0 ? position : { ...position, lineStart: false });
      return link.open + escape(part, { marked: true, inLink: true }) + link.close;
    };
    return text.split(ADDRESS).map(writePart).join('');
  };
}
