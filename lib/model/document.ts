/** What a message's Markdown means. Writers read it and never change it. */
export type Document = readonly BlockNode[];

export type Style = 'bold' | 'italic' | 'strike';

/** A string is text to show as it is, in which `\n` breaks the line. */
export type InlineNode =
  | string
  | { readonly type: Style; readonly children: readonly InlineNode[] }
  | { readonly type: 'code'; readonly text: string }
  /** A link or an image, with a label that is not its address. The address is unchecked. */
  | { readonly type: 'link'; readonly url: string; readonly children: readonly InlineNode[] }
  | Formula
  /** A bare web address. */
  | { readonly type: 'url'; readonly url: string };

export interface Formula {
  readonly type: 'math';
  /** Without its delimiters. */
  readonly tex: string;
  /** The same as text, in which `\n` breaks the line. Missing if it cannot be converted whole: show `tex` as code. */
  readonly unicode: string | undefined;
  /** The same again with each `\boxed` part in bold, if it has one. */
  readonly boxed?: readonly InlineNode[];
  /** Whether it was written to stand on lines of its own. */
  readonly display: boolean;
  /** As the model wrote it, delimiters and all. */
  readonly source: string;
}

export type BlockNode = Paragraph | Heading | CodeBlock | Rule | Table | Quote | ListItem;

interface Spaced {
  /** Whether a blank line sets it off from the block before. */
  readonly spaced: boolean;
}

export interface Paragraph extends Spaced {
  readonly type: 'paragraph';
  readonly children: readonly InlineNode[];
}

export interface Heading extends Spaced {
  readonly type: 'heading';
  /** From 1 to 6. */
  readonly level: number;
  readonly children: readonly InlineNode[];
}

export interface CodeBlock extends Spaced {
  readonly type: 'codeBlock';
  readonly code: string;
  /** Letters, digits and `_+#.-` only, or `''`. */
  readonly language: string;
}

export interface Rule extends Spaced {
  readonly type: 'rule';
}

export type Cell = readonly InlineNode[];
export type Alignment = 'left' | 'center' | 'right' | undefined;

/** Every row has as many cells as the header. */
export interface Table extends Spaced {
  readonly type: 'table';
  readonly header: readonly Cell[];
  readonly alignments: readonly Alignment[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface Quote extends Spaced {
  readonly type: 'quote';
  readonly children: Document;
}

/** Items that follow one another are a list. Each has its own number, since a model's may jump. */
export interface ListItem extends Spaced {
  readonly type: 'item';
  /** Missing for a bullet. */
  readonly number: number | undefined;
  /** The bullet as written, or the `.` or `)` after the number. */
  readonly delimiter: string;
  /** Missing unless it is a task. */
  readonly checked: boolean | undefined;
  readonly children: Document;
}

/** The characters of some inline content, without its formatting or the addresses behind its labels. */
export function textOf(nodes: readonly InlineNode[]): string {
  let text = '';
  for (const node of nodes) {
    if (typeof node === 'string') text += node;
    else if (node.type === 'math') text += node.unicode ?? node.tex;
    else text += node.type === 'code' ? node.text : node.type === 'url' ? node.url : textOf(node.children);
  }
  return text;
}
