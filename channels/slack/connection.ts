import type { WebClient } from '@slack/web-api';
import { fetchWithBytes, type Fetch } from '../../lib/transport/index.js';

interface Init {
  readonly headers: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
}

/** Posts a method's parameters as a form. */
type Post = (url: string, parameters: object, init: Init) => ReturnType<Fetch>;

/** Posts a file's bytes to an upload address, which needs no token and is sent none. */
type PostBytes = (url: string, bytes: Uint8Array, signal: AbortSignal) => ReturnType<Fetch>;

interface Posts {
  readonly post: Post;
  readonly postBytes: PostBytes;
}

/** Only version 7 of the SDK needs this, and it runs only on Node.js. */
declare const Buffer: { from(buffer: ArrayBufferLike, offset: number, length: number): Uint8Array };

interface Axios {
  post(url: string, body: object, config: object): Promise<{ status: number; headers: object; data: string }>;
}

/** Where a client keeps its proxy, certificates and headers. The SDK offers no public way to read them. */
interface Connection {
  readonly teamId?: string;
  /** Version 8. */
  readonly fetchFn?: typeof fetch;
  readonly defaultHeaders?: Init['headers'];
  /** Version 7. */
  readonly axios?: Axios;
  readonly tlsConfig?: object;
}

const asForm = (parameters: object): string =>
  new URLSearchParams(
    Object.entries(parameters)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]): [string, string] => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  ).toString();

const byFetch = ({ fetchFn = globalThis.fetch, defaultHeaders = {} }: Connection): Posts => ({
  post: (url, parameters, { headers, signal }) =>
    fetchFn(url, {
      method: 'POST',
      headers: { ...defaultHeaders, 'Content-Type': 'application/x-www-form-urlencoded', ...headers },
      body: asForm(parameters),
      redirect: 'manual',
      signal,
    }),
  postBytes(url, bytes, signal) {
    const headers = new Headers(defaultHeaders);
    headers.delete('authorization');
    headers.delete('content-type');
    const send = fetchWithBytes((to, init) => fetchFn(to, { ...init, redirect: 'manual' }), {
      type: 'application/octet-stream',
      pieces: [bytes],
    });
    return send(url, { method: 'POST', headers: Object.fromEntries(headers), body: null, signal });
  },
});

/** The client's axios writes the form itself, as multipart if it holds a `Buffer`. */
function byAxios(axios: Axios, tlsConfig: object | undefined): Posts {
  async function post(url: string, parameters: object, init: object): ReturnType<Fetch> {
    const { status, headers, data } = await axios.post(url, parameters, {
      ...tlsConfig,
      ...init,
      responseType: 'text',
    });
    return { ok: status === 200, status, headers: new Headers({ ...headers }), text: () => Promise.resolve(data) };
  }
  return {
    post,
    postBytes: (url, { buffer, byteOffset, byteLength }, signal) =>
      post(url, { body: Buffer.from(buffer, byteOffset, byteLength) }, { headers: { Authorization: false }, signal }),
  };
}

/** Posts through the client's own `fetch` or axios, so that a reply uses the bot's proxy and certificates. */
export function connectionOf(client: WebClient): Posts {
  if (typeof client?.slackApiUrl !== 'string') {
    // Not shown, since a likely mistake is to pass the token.
    throw new RangeError('client must be a WebClient of @slack/web-api 7 or 8.');
  }
  const connection: Connection = Object(client);
  const { post, postBytes } = connection.axios ? byAxios(connection.axios, connection.tlsConfig) : byFetch(connection);
  return { post: (url, parameters, init) => post(url, { team_id: connection.teamId, ...parameters }, init), postBytes };
}
