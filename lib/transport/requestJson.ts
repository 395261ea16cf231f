import { noop, type Observable } from 'rxjs';
import { abortable } from './abortable.js';

/** As much of `fetch` as a call needs, so that an SDK's own way to make a request fits too. */
export type Fetch = (
  url: string,
  init: { method: string; headers: Record<string, string>; body: string | FormData | Blob | null; signal: AbortSignal },
) => Promise<Pick<Response, 'ok' | 'status' | 'text'> & { readonly headers: Pick<Headers, 'get'> }>;

export interface JsonRequest {
  /** Defaults to `POST`. */
  readonly method?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Sent as JSON, unless it is a `FormData` or a `Blob`. */
  readonly body?: object | undefined;
  /** Defaults to the global one. */
  readonly fetch?: Fetch | undefined;
}

/** Empty if the answer is no JSON, such as a gateway's error page. */
export type JsonAnswer = Readonly<Record<string, unknown>>;

/** An answer other than success. Printing it shows no address, body or header, as each may hold a token. */
export class HttpError extends Error {
  override readonly name = 'HttpError';
  readonly #body: JsonAnswer;
  readonly #headers: Pick<Headers, 'get'>;

  constructor(
    readonly status: number,
    body: JsonAnswer,
    /** The wait that `Retry-After` asks for. */
    readonly retryAfterMs?: number | undefined,
    headers: Pick<Headers, 'get'> = new Headers(),
  ) {
    super(`The server answered with status ${status}.`);
    this.#body = body;
    this.#headers = headers;
  }

  get body(): JsonAnswer {
    return this.#body;
  }

  /** The response's headers, such as `error.headers.get('x-ratelimit-reset')`. */
  get headers(): Pick<Headers, 'get'> {
    return this.#headers;
  }
}

/**
 * Makes one request for each subscription, and aborts it on unsubscription. It emits the answer and completes, or fails
 * with an `HttpError` if the status is not 2xx. Any other error is that of `fetch`, for `networkFailure` to read.
 */
export const requestJson = (url: string, request: JsonRequest = {}): Observable<JsonAnswer> =>
  abortable(async (signal) => {
    const { method = 'POST', headers, body, fetch = globalThis.fetch } = request;
    const response = await fetch(url, {
      method,
      headers: withType(headers, body),
      body: isRaw(body) ? body : body ? JSON.stringify(body) : null,
      signal,
    });
    // The status counts even if the body breaks off or is no JSON.
    const answer: JsonAnswer = Object(await response.text().then(JSON.parse).catch(noop));
    if (response.ok) return answer;
    const retryAfterMs = readRetryAfter(response.headers.get('retry-after') ?? '');
    throw new HttpError(response.status, answer, retryAfterMs, response.headers);
  });

const isRaw = (body: object | undefined): body is FormData | Blob => body instanceof FormData || body instanceof Blob;

/** Names are put in lower case, so that a caller's `Content-Type` replaces ours. */
const withType = (headers: JsonRequest['headers'], body: object | undefined): Record<string, string> => ({
  ...(body && !isRaw(body) && { 'content-type': 'application/json' }),
  ...Object.fromEntries(Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])),
});

/** The header holds seconds or a date. `Date.parse` alone would take nearly anything for a date. */
function readRetryAfter(header: string): number | undefined {
  if (/^\d+(\.\d+)?$/.test(header)) return Math.ceil(Number(header) * 1000);
  const date = header.endsWith(' GMT') ? Date.parse(header) : NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}
