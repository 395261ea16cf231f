import type { Client } from '@larksuiteoapi/node-sdk';
import { noop, type Observable } from 'rxjs';
import { abortable, KnownFailure } from '../../lib/transport/index.js';
import { classify, failBeforePosting, readRefusal } from './failure.js';

/** The parts of an answer's `data` that name what was made. */
export type CreatedIds = Readonly<
  Partial<Record<'message_id' | 'card_id' | 'image_key' | 'file_key' | 'reaction_id', string>>
>;

export type Requester = (
  method: 'POST' | 'PUT' | 'PATCH' | 'DELETE',
  path: string,
  body?: object,
  headers?: object,
) => Observable<CreatedIds>;

const SILENT = { error: noop, warn: noop, info: noop, debug: noop, trace: noop };

const viewOf = <T extends object>(original: T, changes: object): T => Object.assign(Object.create(original), changes);

/** A view of the client whose token request logs nothing and can be aborted. One that hung would keep the process alive. */
function forTokens(client: Client, signal: AbortSignal): Client {
  const request = (options: object): Promise<unknown> => {
    const withSignal: object = { ...options, signal };
    return client.httpInstance.request(withSignal);
  };
  const post = (url: string, data: unknown): Promise<unknown> => request({ method: 'POST', url, data });
  const httpInstance = viewOf(client.httpInstance, { request, post });
  return viewOf(client, { tokenManager: viewOf(client.tokenManager, { logger: SILENT, httpInstance }) });
}

/**
 * Makes single requests with the client's address, token and HTTP instance, and aborts them on unsubscription. The SDK
 * logs a failed request whole, with the token or the app's secret, so neither its calls, its logger nor its errors are used.
 */
export function requester(client: Client): Requester {
  if (typeof client?.formatPayload !== 'function') {
    // Not shown, since a likely mistake is to pass the credentials.
    throw new RangeError('client must be a Client of @larksuiteoapi/node-sdk.');
  }

  return (method, path, data, ownHeaders) =>
    abortable(async (signal) => {
      const { headers } = await forTokens(client, signal).formatPayload().catch(failBeforePosting);
      const request = {
        method,
        url: `${client.domain}/open-apis/${path}`,
        headers: { ...headers, ...ownHeaders },
        data,
        signal,
      };
      const answer = await client.httpInstance
        .request<{ code?: unknown; data?: CreatedIds }>(request)
        .catch((error) => {
          throw new KnownFailure(classify(error));
        });
      if (answer?.code !== 0) throw new KnownFailure(readRefusal({ status: 200, data: answer }));
      return answer.data ?? {};
    });
}
