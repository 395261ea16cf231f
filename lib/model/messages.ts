/** Formatting kept beside the text, with `offset` and `length` in UTF-16 code units. */
export interface Entity {
  readonly type: string;
  readonly offset: number;
  readonly length: number;
  readonly url?: string;
  readonly language?: string;
}

/** Exactly what the platform is sent. A channel may add fields of its own, other than `type` and `status`. */
export interface Content {
  readonly text: string;
  readonly entities?: readonly Entity[];
}

/** A finished message. It makes the draft before it final. */
export type Message<C extends Content = Content> = C & { readonly type: 'message' };

/** The whole of the message being written. It replaces the draft before it. */
export type Draft<C extends Content = Content> = C & {
  readonly type: 'draft';
  /** Marks a draft that shows reasoning or running tools in place of the answer. */
  readonly status?: true;
};

export type Update<C extends Content = Content> = Draft<C> | Message<C>;
