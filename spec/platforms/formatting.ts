export const STYLES = ['bold', 'italic', 'strike'] as const;

export type Mark = (typeof STYLES)[number] | 'code' | 'code block' | 'quote' | 'heading' | `link ${string}`;

/** A stretch of text with one formatting. */
export interface Run {
  readonly text: string;
  readonly marks: readonly Mark[];
}

/** A word or a piece of code, as the reply formats it. */
export interface Meant extends Run {
  /** The whole label of the link that it is in. */
  readonly label: string;
  /** It describes an image. The parser gives that as plain text, whatever marks it was written with. */
  readonly isAlt: boolean;
}

/** How a platform is to show something. It may keep any other mark that was meant, and add none but these. */
export interface Terms {
  readonly must: readonly Mark[];
  readonly mayAdd?: readonly Mark[];
}

export const isStyle = (mark: Mark): boolean => STYLES.some((style) => style === mark);
export const isLink = (mark: Mark): boolean => mark.startsWith('link ');

export const decoded = (url: string): string =>
  url.replaceAll(/(?:%[\da-f]{2})+/gi, (bytes) =>
    new TextDecoder().decode(Uint8Array.from(bytes.slice(1).split('%'), (hex) => Number.parseInt(hex, 16))),
  );

export const linkTo = (url: string): Mark => `link ${decoded(url)}`;

/** A link goes without a label if it is not to the web, or if the label only repeats its address. */
export const withWorkingLinks = ({ marks, label }: Meant): Mark[] =>
  marks.filter((mark) => !isLink(mark) || (/^link https?:\/\/[^\s/]\S*$/i.test(mark) && mark !== linkTo(label)));

export const textOf = (runs: readonly Run[]): string => runs.map(({ text }) => text).join('');

export const plain = (text: string): Run[] => [{ text, marks: [] }];

export const marked = (mark: Mark | undefined, runs: Run[]): Run[] =>
  mark ? runs.map(({ text, marks }) => ({ text, marks: [mark, ...marks] })) : runs;
