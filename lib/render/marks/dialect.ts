import { keepAsText as keepAsOurText } from '../../markdown/write/escape.js';
import type { Style } from '../../model/index.js';
import type { Layout } from '../page.js';
import { webAddress, ZERO_WIDTH_SPACE } from '../text.js';

/** The characters around a stretch of text. */
export interface Delimiters {
  readonly open: string;
  readonly close: string;
}

/** Where some plain text stands. */
export interface TextPosition {
  /** Nothing but indentation and markers precedes it on its line. */
  readonly lineStart: boolean;
  /** It is inside emphasis or a link. */
  readonly marked: boolean;
  readonly inLink: boolean;
}

/** How a platform marks each element in the text. What it lacks is left out, and the writer makes do without. */
export interface MarksDialect extends Layout {
  readonly styles?: Readonly<Record<Style, Delimiters>>;
  /** Nothing, where the link would not work: it is then written as `label (url)`. */
  readonly link?: (url: string, label: string) => Delimiters | undefined;
  /** With `unstyled`, emphasis pauses for it, as it must for code that holds a mark which would end the emphasis. */
  readonly code?: (code: string) => { readonly text: string; readonly unstyled?: boolean };
  readonly codeBlock?: (code: string, language: string) => string;
  /** Makes text show as it is. */
  readonly escape?: (text: string, position: TextPosition) => string;
  /** Writes a bare address and `next`, which is what follows it up to white space. By default both are left as they are. */
  readonly url?: (url: string, next: string, marked: boolean) => string;
  /** Captures other text that the platform links, such as `www.example.com`. It is then written by `url`. */
  readonly autolink?: RegExp;
  /** Which side of a mark needs a zero-width space for the mark to work, given the characters on its two sides. */
  readonly padding?: (outside: string, inside: string) => 'outside' | 'inside' | undefined;
  /**
   * Rewrites the marks that open straight after other text, with no space between, where `padding` cannot make them work.
   * For `un~~done~~` it gets `~~`, and returns what to write in its place. Mattermost's mobile app opens `~~` only after a
   * space or punctuation, so its dialect puts an invisible character reference, which ends in `;`, in front.
   */
  readonly touching?: (openers: string) => string;
}

export const around = (mark: string): Delimiters => ({ open: mark, close: mark });

/** Whether a bare address may be followed by this. It takes in all that touches it, but for closing punctuation. */
export const endsAddress = (next: string): boolean => /^[.,:;!?)]*$/.test(next);

/** A character as a reference, such as `&#42;` for `*`. */
export const characterReference = (char: string): string => `&#${char.charCodeAt(0)};`;

/** Keeps the start of a line from being read as a list, heading or other block. No platform takes `•` for a marker. */
export const keepAsText = (text: string): string => (text.startsWith('•') ? text : keepAsOurText(text));

/** Parts backticks that would close a code block on a platform where nothing can escape them. */
export const defuseFences = (code: string): string => code.replace(/`(?=``)/g, `\`${ZERO_WIDTH_SPACE}`);

/** A Markdown link. Brackets in the address are encoded, because not every reader counts them. */
export function markdownLink(url: string): Delimiters | undefined {
  const address = webAddress(url)?.replaceAll('(', '%28').replaceAll(')', '%29').replaceAll('|', '%7C');
  return address === undefined ? undefined : { open: '[', close: `](${address})` };
}
