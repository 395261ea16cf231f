import type { Content } from '../../../lib/render/index.js';

/** The Bot API's `RichText`, as far as a reply uses it. Telegram reads no markup in a string. */
export type RichText =
  | string
  | readonly RichText[]
  | { readonly type: 'bold' | 'italic' | 'strikethrough' | 'code'; readonly text: RichText }
  | { readonly type: 'url'; readonly text: RichText; readonly url: string }
  | { readonly type: 'text_mention'; readonly text: RichText; readonly user: { readonly id: number } }
  | RichFormula;

interface RichFormula {
  readonly type: 'mathematical_expression';
  readonly expression: string;
}

/** The Bot API's `InputRichBlock`, without the kinds that hold buttons or media. */
export type RichBlock =
  | { readonly type: 'paragraph'; readonly text: RichText }
  | { readonly type: 'heading'; readonly text: RichText; readonly size: number }
  | { readonly type: 'pre'; readonly text: string; readonly language?: string }
  | { readonly type: 'divider' }
  | { readonly type: 'blockquote'; readonly blocks: readonly RichBlock[] }
  | { readonly type: 'list'; readonly items: readonly RichItem[] }
  | { readonly type: 'table'; readonly cells: readonly (readonly RichCell[])[]; readonly is_bordered: true }
  | RichFormula;

export interface RichItem {
  readonly blocks: readonly RichBlock[];
  readonly has_checkbox?: true;
  readonly is_checked?: true;
  readonly type?: '1';
  readonly value?: number;
}

export interface RichCell {
  readonly text: RichText;
  readonly is_header?: true;
  readonly align: 'left' | 'center' | 'right';
  readonly valign: 'top';
}

/** With `blocks` it is a rich message, and `text` and `entities` hold the same message in classic form. */
export interface TelegramContent extends Content {
  readonly blocks?: readonly RichBlock[];
}
