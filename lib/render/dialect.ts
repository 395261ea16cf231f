import type { Style } from '../markdown/parse/spans.js';
import type { Entity } from '../model/messages.js';

/** An entity that has no place in a text yet. */
export type EntityKind = Omit<Entity, 'offset' | 'length'>;

/** How a stretch of text is marked: by characters around it, or by an entity beside it. */
export type Markup = { readonly open: string; readonly close: string } | EntityKind;

/** Text as it is sent, with the entity that covers it, if any. */
export interface Marked {
  readonly text: string;
  readonly entity?: EntityKind;
  /** Emphasis must pause for it, as for code that holds a mark which would end the emphasis. */
  readonly unstyled?: boolean;
}

/** Where some plain text stands. */
export interface Place {
  /** Nothing but indentation and markers precedes it on its line. */
  readonly lineStart: boolean;
  /** It is inside emphasis or a link. */
  readonly marked: boolean;
}

/** How one platform writes each element. What a platform lacks is left out, and the renderer makes do without. */
export interface Dialect {
  readonly styles?: Readonly<Record<Style, Markup>>;
  /** Nothing, where the link would not work: it is then written as `label (url)`. */
  readonly link?: (url: string, label: string) => Markup | undefined;
  readonly code?: (code: string) => Marked;
  readonly codeBlock?: (code: string, language: string) => Marked;
  /** Makes text show as it is. */
  readonly escape?: (text: string, place: Place) => string;
  /** Writes a bare address, before the character `next`. By default it is left as it is. */
  readonly url?: (url: string, next: string) => string;
  /** Mentions and commands that only code can disarm: `words` captures one, and each begins with one of `signs`. */
  readonly live?: { readonly signs: RegExp; readonly words: RegExp };
  /** Which side of a mark needs a zero-width space for the mark to work, given the characters on its two sides. */
  readonly padding?: (outside: string, inside: string) => 'outside' | 'inside' | undefined;
  /** An entity, or `> ` on each line: `nested` among the list markers, or `flat`, once and before all of them. */
  readonly quote: EntityKind | 'nested' | 'flat';
  /** How many levels of `#` headings there are. Deeper ones are bold. */
  readonly headingLevels?: number;
  /** The bullets, by depth. The last serves for all deeper ones. */
  readonly bullets: readonly [string, ...string[]];
  /** It counts a list's items itself, from the first one's number. */
  readonly numbersLists?: boolean;
  /** It reads GFM's blocks: tables, task lists, rules, and code and headings inside lists. */
  readonly gfm?: boolean;
}

export const ZERO_WIDTH_SPACE = '\u200b';
export const WORD_JOINER = '\u2060';

export const around = (mark: string): Markup => ({ open: mark, close: mark });

/** Parts backticks that would close a code block on a platform where nothing can escape them. */
export const defuseFences = (code: string): string => code.replace(/`(?=``)/g, `\`${ZERO_WIDTH_SPACE}`);

/** A web address in the form that platforms accept, or nothing for any other kind of target. */
export function webAddress(url: string): string | undefined {
  if (!/^https?:\/\/[^\s/]\S*$/i.test(url) || !URL.canParse(url)) return undefined;
  return url.replace(/[<>\\"`]/g, encodeURIComponent);
}

/** A Markdown link. Brackets in the address are encoded, because not every reader counts them. */
export function markdownLink(url: string): Markup | undefined {
  const address = webAddress(url)?.replaceAll('(', '%28').replaceAll(')', '%29').replaceAll('|', '%7C');
  return address === undefined ? undefined : { open: '[', close: `](${address})` };
}
