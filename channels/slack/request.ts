import type { WebClient } from '@slack/web-api';
import { map, type Observable } from 'rxjs';
import { HttpError, requestJson, type Fetch } from '../../lib/transport/index.js';
import { connectionOf } from './connection.js';

/** The parts of Slack's answer that name a message or a file. */
export interface Answer {
  readonly channel?: string;
  readonly ts?: string;
  readonly upload_url?: string;
  readonly file_id?: string;
  /** By `public` or `private`, and then by channel. */
  readonly file?: { readonly shares?: Readonly<Record<string, Shares>> };
}

type Shares = Readonly<Record<string, readonly { readonly ts?: string }[]>>;

export interface Requests {
  readonly request: (method: string, parameters: object) => Observable<Answer>;
  readonly sendBytes: (url: string, bytes: Uint8Array) => Observable<unknown>;
}

/**
 * Makes single requests to the client's address, and aborts them on unsubscription. The client's `apiCall` retries for
 * half an hour, stands still while any other call is throttled, and cannot be stopped.
 */
export function requester(client: WebClient, token: string | undefined): Requests {
  const { post, postBytes } = connectionOf(client);
  const root = client.slackApiUrl.replace(/\/?$/, '/');
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const request: Requests['request'] = (method, parameters) => {
    let retryAfterMs: number | undefined;
    const fetch: Fetch = async (url, { signal }) => {
      const response = await post(url, parameters, { headers, signal });
      retryAfterMs = Number(response.headers.get('retry-after')) * 1000 || undefined;
      return response;
    };
    return requestJson(root + method, { fetch }).pipe(
      map((answer) => {
        // Slack refuses with status 200, a rate limit sometimes too.
        if (answer.ok !== true) throw new HttpError(200, answer, retryAfterMs);
        return answer;
      }),
    );
  };
  return {
    request,
    sendBytes: (url, bytes) => requestJson(url, { fetch: (_, { signal }) => postBytes(url, bytes, signal) }),
  };
}
