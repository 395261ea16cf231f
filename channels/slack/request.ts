import type { WebClient } from '@slack/web-api';
import { map, type Observable } from 'rxjs';
import { HttpError, requestJson, type Fetch } from '../../lib/transport/index.js';
import { connectionOf } from './connection.js';

/** The parts of Slack's answer that name a message. */
export interface Answer {
  readonly channel?: string;
  readonly ts?: string;
}

export type Requester = (method: string, parameters: object) => Observable<Answer>;

/**
 * Makes single requests to the client's address, and aborts them on unsubscription. The client's `apiCall` retries for
 * half an hour, stands still while any other call is throttled, and cannot be stopped.
 */
export function requester(client: WebClient, token: string | undefined): Requester {
  const post = connectionOf(client);
  const root = client.slackApiUrl.replace(/\/?$/, '/');
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return (method, parameters) => {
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
}
