import type { WebClient } from '@slack/web-api';
import type { Fetch } from '../../lib/transport/index.js';

interface Init {
  readonly headers: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
}

/** Posts a method's parameters as a form. */
type Post = (url: string, parameters: object, init: Init) => ReturnType<Fetch>;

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

const byFetch =
  ({ fetchFn = globalThis.fetch, defaultHeaders }: Connection): Post =>
  (url, parameters, { headers, signal }) =>
    fetchFn(url, {
      method: 'POST',
      headers: { ...defaultHeaders, 'Content-Type': 'application/x-www-form-urlencoded', ...headers },
      body: asForm(parameters),
      redirect: 'manual',
      signal,
    });

/** The client's axios writes the form itself. */
const byAxios =
  (axios: Axios, tlsConfig: object | undefined): Post =>
  async (url, parameters, init) => {
    const { status, headers, data } = await axios.post(url, parameters, {
      ...tlsConfig,
      ...init,
      responseType: 'text',
    });
    return { ok: status === 200, status, headers: new Headers({ ...headers }), text: () => Promise.resolve(data) };
  };

/** The client's own way onto the network, so that a reply does not go round the bot's proxy. */
export function connectionOf(client: WebClient): Post {
  if (typeof client?.slackApiUrl !== 'string') {
    // Not shown, since a likely mistake is to pass the token.
    throw new RangeError('client must be a WebClient of @slack/web-api 7 or 8.');
  }
  const connection: Connection = Object(client);
  const post = connection.axios ? byAxios(connection.axios, connection.tlsConfig) : byFetch(connection);
  return (url, parameters, init) => post(url, { team_id: connection.teamId, ...parameters }, init);
}
