import type { Client } from '@microsoft/teams.api';
import type { Observable } from 'rxjs';
import { KnownFailure, networkFailure, requestJson } from '../../lib/transport/index.js';
import type { JsonAnswer } from '../../lib/transport/index.js';

/** A call on a conversation's activities, or on the one that `id` names. */
export type Requester = (method: 'POST' | 'PUT' | 'DELETE', id?: string, activity?: object) => Observable<JsonAnswer>;

const NOT_SENT = "The Teams client made no request: check the bot's credentials, and any interceptors.";

/**
 * Makes single requests with the client's token, headers and interceptors, and aborts them on unsubscription, which
 * `client.conversations` cannot. An error of axios holds the token, so none is let out.
 */
export function requester(client: Client, conversationId: string): Requester {
  if (typeof client?.serviceUrl !== 'string' || typeof client.http?.request !== 'function') {
    // Not shown, since a likely mistake is to pass the token.
    throw new RangeError("client must be a Client of @microsoft/teams.api, such as a handler's `api`.");
  }
  const activities = `${client.serviceUrl.replace(/\/$/, '')}/v3/conversations/${conversationId}/activities`;

  return (method, id, activity) =>
    requestJson(id === undefined ? activities : `${activities}/${encodeURIComponent(id)}`, {
      method,
      body: activity,
      async fetch(url, { headers, body, signal }) {
        let wasSent = false;
        try {
          const response = await client.http.request({
            method,
            url,
            headers,
            signal,
            maxRedirects: 0,
            validateStatus: null,
            transformRequest() {
              wasSent = true;
              return body ?? undefined;
            },
          });
          // An interceptor that handles no errors turns one into the answer.
          if (response instanceof Error) throw response;
          const { status, data } = response;
          return {
            ok: status < 300,
            status,
            headers: { get: (name) => (name in response.headers ? String(response.headers[name]) : null) },
            text: () => Promise.resolve(JSON.stringify(data)),
          };
        } catch (error) {
          throw new KnownFailure(wasSent ? networkFailure('Teams', error) : { kind: 'retry', reason: NOT_SENT });
        }
      },
    });
}
