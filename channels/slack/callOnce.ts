import type { FetchFunction, WebClient } from '@slack/web-api';
import type { Observable } from 'rxjs';
import { abortable } from '../../lib/transport/index.js';

/** The parts of Slack's answer that name a message. */
export interface Answer {
  readonly ok: boolean;
  readonly channel?: string;
  readonly ts?: string;
}

/** The private fields of a `WebClient` that decide how it makes a request. The SDK has no way to set them for one call. */
interface Internals {
  readonly retryConfig: { readonly retries: number };
  readonly rejectRateLimitedCalls: boolean;
  readonly requestQueue: { add(request: () => unknown): unknown };
  readonly fetchFn: FetchFunction;
}

const ONE_TRY: Omit<Internals, 'fetchFn'> = {
  retryConfig: { retries: 0 },
  rejectRateLimitedCalls: true,
  // The client's own queue stands still whenever any other call of the bot is throttled.
  requestQueue: { add: (request) => request() },
};

const abortedBy =
  (signal: AbortSignal, fetch: FetchFunction): FetchFunction =>
  (url, init) =>
    fetch(url, { ...init, signal: init?.signal ? AbortSignal.any([signal, init.signal]) : signal }).catch((error) =>
      // Nobody waits for a cancelled call, and the SDK would log it as a failure.
      signal.aborted ? new Promise<never>(() => {}) : Promise.reject(error),
    );

/**
 * Calls Slack once, and aborts on unsubscription. Left alone, a client retries for half an hour and cannot be stopped.
 * So each call goes through an object that inherits the client's token, proxy, headers and logger, and overrides the rest.
 */
export function callOnce(client: WebClient): (method: string, parameters: object) => Observable<Answer> {
  const fields: Record<string, unknown> = Object(client);
  if (!['apiCall', 'fetchFn', ...Object.keys(ONE_TRY)].every((field) => field in fields)) {
    // Not shown, since a likely mistake is to pass the token.
    throw new RangeError('client must be a WebClient of @slack/web-api 8.');
  }
  return (method, parameters) =>
    abortable((signal) => {
      const once: WebClient = Object.assign(Object.create(client), ONE_TRY, {
        fetchFn: abortedBy(signal, fields['fetchFn'] as FetchFunction),
        emit: client.emit.bind(client),
      });
      return once.apiCall(method, { ...parameters });
    });
}
