// A request's body that holds files. `Blob`, `FormData` and `fetch` each copy the bytes that they are given, so that one
// upload through all three takes four times its size in memory.
import type { ReplyFile } from '../model/files.js';
import type { Fetch } from './requestJson.js';

/** A body as a list of pieces. A file's bytes are one piece, and are not copied. */
export interface BytesBody {
  /** For the `Content-Type` header. */
  readonly type: string;
  readonly pieces: readonly Uint8Array[];
}

/** Quotes a name as a browser does, so that it cannot break out of its header. */
const quoted = (name: string): string => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

function headersOf(field: string, value: string | ReplyFile): string {
  const disposition = `Content-Disposition: form-data; name=${quoted(field)}`;
  if (typeof value === 'string') return disposition;
  const type = /^[ -~]+$/.test(value.mediaType) ? value.mediaType.toLowerCase() : 'application/octet-stream';
  return `${disposition}; filename=${quoted(value.name)}\r\nContent-Type: ${type}`;
}

/** A form of texts and files, as `multipart/form-data`. */
export function multipart(fields: Readonly<Record<string, string | ReplyFile>>): BytesBody {
  const boundary = crypto.randomUUID();
  const parts = Object.entries(fields).flatMap(([field, value]) => [
    `--${boundary}\r\n${headersOf(field, value)}\r\n\r\n`,
    typeof value === 'string' ? value : value.data,
    '\r\n',
  ]);
  const encoder = new TextEncoder();
  return {
    type: `multipart/form-data; boundary=${boundary}`,
    pieces: [...parts, `--${boundary}--\r\n`].map((part) => (typeof part === 'string' ? encoder.encode(part) : part)),
  };
}

const lengthOf = ({ pieces }: BytesBody): number => pieces.reduce((sum, { byteLength }) => sum + byteLength, 0);

/** The body as one array, for a client that takes nothing else. That is one copy. */
export function joinBytes(body: BytesBody): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(lengthOf(body));
  let at = 0;
  for (const piece of body.pieces) {
    joined.set(piece, at);
    at += piece.byteLength;
  }
  return joined;
}

/** Other runtimes may leave out the `Content-Length` of a stream, which a platform may need. */
const hasNodesFetch = (): boolean => Boolean(Object(globalThis).process?.versions?.undici);

/** A `fetch` that knows no web streams, such as `node-fetch`, would send one as the text "[object ReadableStream]". */
class TakenForText extends Error {}

const streamOf = ({ pieces }: BytesBody): ReadableStream<Uint8Array> =>
  Object.assign(
    new ReadableStream({
      start(controller) {
        for (const piece of pieces) controller.enqueue(piece);
        controller.close();
      },
    }),
    {
      toString(): never {
        throw new TakenForText();
      },
    },
  );

/** A `fetch` for `requestJson` that sends `body`. On Node.js it goes as a stream, and nothing is copied. */
export const fetchWithBytes =
  (fetch: typeof globalThis.fetch, body: BytesBody): Fetch =>
  (url, init) => {
    const headers = { ...init.headers, 'content-type': body.type };
    const asArray = (): Promise<Response> => fetch(url, { ...init, headers, body: joinBytes(body) });
    if (!hasNodesFetch()) return asArray();
    const streaming = { headers: { ...headers, 'content-length': String(lengthOf(body)) }, duplex: 'half' } as const;
    return fetch(url, { ...init, ...streaming, body: streamOf(body) }).catch((error: unknown) =>
      error instanceof TakenForText ? asArray() : Promise.reject(error),
    );
  };
