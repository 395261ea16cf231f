// What the platforms' fakes share. A platform is plain logic on `Date.now()`; this puts it on a wire and breaks the wire.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Button } from '../../lib/model/files.js';
import type { Transport } from '../../lib/model/transport.js';
import type { Content } from '../../lib/model/messages.js';

/** A file of a multipart body, or a whole body of raw bytes, which has no name. */
export interface FakeFile {
  readonly name: string;
  readonly type: string;
  readonly bytes: Uint8Array;
}

export interface FakeRequest {
  readonly method: string;
  /** Without the query. */
  readonly path: string;
  readonly query: Record<string, string>;
  /** By lower-case name. */
  readonly headers: Record<string, string>;
  /** Parsed from JSON or from form fields, where a file is a `FakeFile`. Raw bytes are one too. `{}` if there is none. */
  readonly body: any;
}

export interface FakeResponse {
  /** Default 200. */
  readonly status?: number;
  readonly headers?: Record<string, string>;
  /** Sent as JSON, unless it is a string. */
  readonly body?: unknown;
  /** Set it where the platform throttles with another status than 429. */
  readonly throttled?: boolean;
}

export interface Logic {
  handle(request: FakeRequest): FakeResponse;
  /** The platform's way to say "wait `ms`". The request has no effect. */
  throttle(request: FakeRequest, ms: number): FakeResponse;
  /** A 5xx that had no effect. Defaults to a gateway's 502 page. */
  serverError?(request: FakeRequest): FakeResponse;
  /** If the request edits or appends to a message, deletes that message as a moderator would, and returns true. */
  deletePreview?(request: FakeRequest): boolean;
}

export type Fault =
  | { readonly kind: 'throttle'; readonly ms: number }
  /** The effect is at once, and the answer comes after `ms`. */
  | { readonly kind: 'slow'; readonly ms: number }
  /** A scripted answer, with no effect. */
  | { readonly kind: 'answer'; readonly response: FakeResponse }
  | { readonly kind: 'serverError' | 'dropBefore' | 'dropAfter' | 'deletePreview' | 'hang' };

export interface LoggedCall extends FakeRequest {
  readonly at: number;
  readonly fault: Fault | undefined;
  /** Absent if the request never reached the platform. */
  readonly response: FakeResponse | undefined;
}

/** How a client reaches a fake. Over HTTP there is no `fetch`, so that the SDK uses its own. */
export interface Wire {
  /** With no trailing slash. */
  readonly url: string;
  readonly fetch?: typeof fetch;
  close(): Promise<void>;
}

/** A pattern is tried on `METHOD /path`. */
type Match = RegExp | ((request: FakeRequest) => boolean);

export interface Fake {
  readonly calls: readonly LoggedCall[];
  callsTo(match: Match): LoggedCall[];
  /** Gives the next matching requests these faults, one each. `undefined` lets one through. */
  inject(match: Match, ...faults: (Fault | undefined)[]): void;
  /** Asks `draw` about every request that has no scripted fault. */
  injectAlways(draw: (request: FakeRequest) => Fault | undefined): void;
  /** Serves on a free loopback port. */
  listen(): Promise<Wire>;
  /** Serves with no socket, for fake timers. Each way takes half of `latencyMs`. */
  inProcess(latencyMs?: number): Wire & { readonly fetch: typeof fetch };
}

/** What a platform's fake gives the soak. */
export interface Subject {
  readonly name: string;
  /** The kinds of chat and transport, such as `private`, `group` and `native`. */
  readonly variants: readonly string[];
  /** The tokens that its clients use, which no error, note or key may hold. */
  readonly secrets: readonly string[];
  /** Set if its client cannot abort a call. It then counts those that it still waits for, each on a timer of the wire. */
  readonly callsInFlight?: () => number;
  /** A platform with empty chats. */
  create(): {
    readonly fake: Fake;
    /** Chat `n`'s messages, oldest first. */ read(this: void, variant: string, n: number): Shown[];
  };
  /**
   * Makes one bot's client, on the real SDK with default settings but for the wire, and gives its transport for chat
   * `n` (0 to 9999; one `n` is only ever used with one variant). It may run in another process than the fake, so the
   * fake must know these chats without being told.
   */
  connect(wire: Pick<Wire, 'url' | 'fetch'>): (variant: string, n: number) => Transport;
}

/** One of the bot's messages as it now stands. */
export interface Shown {
  readonly id: string;
  /** As last sent, edited or appended to. */
  readonly content: Content;
  /** Set on a native stream that is still open. */
  readonly streaming?: boolean;
  /** Set on an upload, whose `content` is then its name. */
  readonly file?: FakeFile | undefined;
  /** All the files, where one message can have several. */
  readonly files?: readonly FakeFile[] | undefined;
  readonly caption?: Content | undefined;
  /** Set where the bot has asked for more than a download. */
  readonly shownAs?: 'picture' | 'video' | 'audio' | 'voice' | undefined;
  /** Set where each image of an album is a message: the id of the first. */
  readonly album?: string | undefined;
  readonly buttons?: readonly Button[] | undefined;
}

/** A sliding window. Each use takes one of `key`'s slots and gives 0, or gives the milliseconds until one is free. */
export function rateLimiter(calls: number, perMs: number) {
  const windows = new Map<string, number[]>();
  return (key = ''): number => {
    const now = Date.now();
    const recent = (windows.get(key) ?? []).filter((at) => at > now - perMs);
    if (recent.length >= calls) return recent[0]! + perMs - now;
    windows.set(key, [...recent, now]);
    return 0;
  };
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed: number) {
  let state = seed;
  return (): number => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const remixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((remixed ^ (remixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** For `injectAlways`: fails a `share` of the calls, with waits and delays of up to `maxMs`. */
export function randomFaults(seed: number, { share = 0.2, maxMs = 40_000 } = {}) {
  const random = seededRandom(seed);
  const kinds = ['throttle', 'serverError', 'dropBefore', 'dropAfter', 'slow', 'deletePreview'] as const;
  return ({ method }: FakeRequest): Fault | undefined => {
    if (random() >= share || method === 'GET') return undefined;
    return { kind: kinds[Math.floor(random() * kinds.length)]!, ms: Math.ceil(random() ** 2 * maxMs) };
  };
}

export const wasThrottled = ({ response }: LoggedCall): boolean => response?.throttled ?? response?.status === 429;

const BAD_GATEWAY = { status: 502, body: '<html><body>502 Bad Gateway</body></html>' };

const matches = (match: Match, request: FakeRequest): boolean =>
  match instanceof RegExp ? match.test(`${request.method} ${request.path}`) : match(request);

async function parseMultipart(raw: Buffer, type: string) {
  // grammY writes this header with no spaces and a bare file name, which Telegram reads and `formData` does not.
  const standard = raw
    .toString('latin1')
    .replace(/(?<=\r\ncontent-disposition:)form-data;(name="[^"]*")(?:;filename=(.*))?/g, (_, name, file) =>
      file === undefined ? ` form-data; ${name}` : ` form-data; ${name}; filename="${file}"`,
    );
  const form = await new Response(Buffer.from(standard, 'latin1'), { headers: { 'content-type': type } }).formData();
  const fields: Record<string, string | FakeFile> = {};
  for (const [key, value] of form) {
    fields[key] =
      typeof value === 'string'
        ? value
        : { name: value.name, type: value.type, bytes: new Uint8Array(await value.arrayBuffer()) };
  }
  return fields;
}

function parseBody(raw: Buffer, type = ''): unknown {
  if (raw.length === 0) return {};
  if (type.startsWith('multipart/')) return parseMultipart(raw, type);
  if (type.includes('json')) return JSON.parse(raw.toString());
  if (type.includes('urlencoded')) return Object.fromEntries(new URLSearchParams(raw.toString()));
  return { name: '', type, bytes: new Uint8Array(raw) } satisfies FakeFile;
}

async function parse(method: string, url: URL, headers: Record<string, string>, raw: Buffer): Promise<FakeRequest> {
  const body = await parseBody(raw, headers['content-type']);
  return { method, path: url.pathname, query: Object.fromEntries(url.searchParams), headers, body };
}

/** The bytes of a `fetch` body, and its headers with the type that `fetch` would give it. */
async function encode({ headers, body }: RequestInit) {
  const encoded = typeof body === 'string' ? undefined : new Response(body);
  return {
    headers: Object.fromEntries([...(encoded?.headers ?? []), ...new Headers(headers)]),
    raw: encoded ? Buffer.from(await encoded.arrayBuffer()) : Buffer.from(body as string),
  };
}

function serialise({ status = 200, headers, body }: FakeResponse) {
  if (body === undefined) return { status, headers: { ...headers }, body: null };
  const [type, raw] = typeof body === 'string' ? ['text/html', body] : ['application/json', JSON.stringify(body)];
  return { status, headers: { 'content-type': type, ...headers }, body: raw };
}

/** Rejects as `fetch` does once `signal` aborts. */
function sleep(ms: number, signal: AbortSignal | null | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason ?? new DOMException('This operation was aborted', 'AbortError'));
    };
    const wake = () => {
      signal?.removeEventListener('abort', abort);
      resolve();
    };
    const timer = ms > 0 && ms < Infinity ? setTimeout(wake, ms) : undefined;
    if (signal?.aborted) abort();
    else if (ms > 0) signal?.addEventListener('abort', abort);
    else resolve();
  });
}

const connectionReset = () =>
  new TypeError('fetch failed', { cause: Object.assign(new Error('other side closed'), { code: 'UND_ERR_SOCKET' }) });

export function createFake(logic: Logic): Fake {
  const calls: LoggedCall[] = [];
  const scripts: { match: Match; faults: (Fault | undefined)[] }[] = [];
  let draw: (request: FakeRequest) => Fault | undefined = () => undefined;

  function faultFor(request: FakeRequest): Fault | undefined {
    const script = scripts.find(({ match, faults }) => faults.length > 0 && matches(match, request));
    const fault = script ? script.faults.shift() : draw(request);
    if (fault?.kind !== 'deletePreview' || logic.deletePreview?.(request)) return fault;
    // With no preview to delete, a drawn fault must still be one, or fewer calls would fail than was asked.
    return script ? undefined : { kind: 'serverError' };
  }

  function respond(request: FakeRequest, fault: Fault | undefined): FakeResponse | undefined {
    switch (fault?.kind) {
      case 'throttle':
        return { throttled: true, ...logic.throttle(request, fault.ms) };
      case 'serverError':
        return logic.serverError?.(request) ?? BAD_GATEWAY;
      case 'answer':
        return fault.response;
      case 'dropBefore':
      case 'hang':
        return undefined;
      default:
        return logic.handle(request);
    }
  }

  /** Gives nothing if the connection is to be dropped. */
  async function exchange(request: FakeRequest, signal: AbortSignal | null | undefined) {
    const fault = faultFor(request);
    const response = respond(request, fault);
    calls.push({ ...request, at: Date.now(), fault, response });
    if (fault?.kind === 'slow') await sleep(fault.ms, signal);
    if (fault?.kind === 'hang') await sleep(Infinity, signal);
    return response && fault?.kind !== 'dropAfter' ? serialise(response) : undefined;
  }

  return {
    calls,
    callsTo: (match) => calls.filter((call) => matches(match, call)),
    inject: (match, ...faults) => void scripts.push({ match, faults }),
    injectAlways: (next) => void (draw = next),

    async listen() {
      const server = createServer((incoming, outgoing) => {
        const left = new AbortController();
        outgoing.on('close', () => left.abort());
        const url = new URL(incoming.url!, 'http://127.0.0.1');
        const headers = incoming.headers as Record<string, string>;
        buffer(incoming)
          .then((raw) => parse(incoming.method!, url, headers, raw))
          .then((request) => exchange(request, left.signal))
          .then((answer) =>
            answer ? outgoing.writeHead(answer.status, answer.headers).end(answer.body) : incoming.socket.destroy(),
          )
          .catch((error: unknown) => {
            // A client may leave. Any other error is the fake's own, and should fail the run.
            if (!left.signal.aborted && !incoming.errored) throw error;
          });
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return {
        url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
        async close() {
          server.close().closeAllConnections();
          await once(server, 'close');
        },
      };
    },

    inProcess: (latencyMs = 0) => ({
      url: 'http://fake.invalid',
      close: async () => {},
      async fetch(input, { method = 'GET', signal, ...init } = {}) {
        const url = new URL(input instanceof Request ? input.url : input);
        const { headers, raw } = await encode(init);
        const request = await parse(method.toUpperCase(), url, headers, raw);
        await sleep(latencyMs / 2, signal);
        const answer = await exchange(request, signal);
        await sleep(latencyMs / 2, signal);
        if (!answer) throw connectionReset();
        return new Response(answer.body, answer);
      },
    }),
  };
}
