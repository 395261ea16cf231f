/** A stream, a promise of it, or a function that starts the request with `signal` and returns either. */
export type StreamSource<Stream> =
  Stream | PromiseLike<Stream> | ((signal: AbortSignal) => Stream | PromiseLike<Stream>);

/** The fields that we read of a provider's JSON. Servers leave any of them out, or send `null`. */
export type Loose<T> = T extends readonly (infer Item)[]
  ? readonly Loose<Item>[]
  : T extends Uint8Array
    ? T
    : T extends object
      ? { readonly [Key in keyof T]?: Loose<T[Key]> | null | undefined }
      : T;

export type Maybe<T> = T | null | undefined;
