/** Tokens that have come, and that the stages behind have not heard yet. */
export interface Backlog {
  /** Passes them on. A stage calls it before it ends the reply. */
  release(): void;
  /** When the last token or event came. */
  readonly lastInputAt: number;
}

/**
 * How the stage that cuts the text asks for tokens to be collected in front of the filters, while it has no use for them.
 * They then pass the filters as one. It is a private shortcut of `streamReply`'s, and changes no result.
 */
export interface Gate extends Backlog {
  /** Collects all tokens, until `open`. */
  close(): void;
  /** Passes on what was collected, before it returns. */
  open(): void;
  /** Collects up to `length` characters, or until a token holds the code unit `awaited`, such as a line's end. */
  collect(length: number, awaited?: number): void;
}
