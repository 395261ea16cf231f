import type { REST } from '@discordjs/rest';
import { defer, finalize, of, switchMap, timer, type Observable } from 'rxjs';
import {
  joinBytes,
  KnownFailure,
  multipart,
  requestJson,
  type Fetch,
  type ReplyFile,
} from '../../lib/transport/index.js';
import type { Bucket } from './bucket.js';

/** A `REST` of `@discordjs/rest`, such as discord.js's `client.rest`. */
export type DiscordRest = Pick<REST, 'options'>;

export type Route = `/${string}`;
export type Requester = (
  bucket: Bucket,
  method: 'POST' | 'PATCH' | 'DELETE',
  route: Route,
  body?: object,
  files?: readonly ReplyFile[],
) => Observable<unknown>;

/** The client's own way to address and sign a request. Its types call it private, but nothing else reaches the token. */
interface Resolver {
  resolveRequest(request: {
    method: string;
    fullRoute: Route;
    body: unknown;
    passThroughBody?: true;
    headers?: Record<string, string>;
    auth: boolean;
  }): Promise<{
    url: string;
    fetchOptions: Parameters<REST['options']['makeRequest']>[1];
  }>;
}

const NO_TOKEN = 'The client has no token; log in, or call rest.setToken, before replying.';

/** The request was not made, as Discord would have answered 429, and enough of those get an address banned. */
export class BucketUsedUp extends Error {
  constructor(readonly waitMs: number) {
    super(`Discord's limit for this route is used up for ${waitMs} ms.`);
  }
}

/** The budget may think that a window ends slightly before Discord does. A wait this short is not reported as a limit. */
const JITTER_MS = 250;

const whenOpen = (bucket: Bucket, request: Observable<unknown>): Observable<unknown> =>
  defer(() => {
    const { waitMs } = bucket;
    if (waitMs > JITTER_MS) throw new BucketUsedUp(waitMs);
    bucket.start();
    return (waitMs > 0 ? timer(waitMs) : of(0)).pipe(
      switchMap(() => request),
      finalize(() => bucket.end()),
    );
  });

/** The client's own form would copy each file three times. Its `makeRequest` takes no stream, so one copy remains. */
function asForm(body: object | undefined, files: readonly ReplyFile[]) {
  const form = multipart({
    ...Object.fromEntries(files.map((file, index) => [`files[${index}]`, file])),
    payload_json: JSON.stringify(body),
  });
  return { body: joinBytes(form), passThroughBody: true, headers: { 'Content-Type': form.type } } as const;
}

const canResolve = (rest: DiscordRest): rest is DiscordRest & Resolver =>
  typeof Object(rest).resolveRequest === 'function' && typeof rest.options?.makeRequest === 'function';

/**
 * Makes single requests with the client's token, address, agent and `makeRequest`, but bypasses its queue. The queue
 * repeats a failed POST without saying so, and sleeps through a rate limit on a timer that nothing can cancel.
 */
export function requester(rest: DiscordRest, { auth }: { readonly auth: boolean }): Requester {
  if (!canResolve(rest)) throw new RangeError('rest must be a REST of @discordjs/rest 2, such as client.rest.');
  return (bucket, method, fullRoute, body, files = []) => {
    const resolved = defer(() =>
      rest
        .resolveRequest({ method, fullRoute, auth, ...(files.length > 0 ? asForm(body, files) : { body }) })
        .catch((error) => {
          throw /token to be set/.test(String(error)) ? new KnownFailure({ kind: 'fatal', reason: NO_TOKEN }) : error;
        }),
    );
    return resolved.pipe(
      switchMap(({ url, fetchOptions }) => {
        // The client has already written the method, headers and body.
        const fetch: Fetch = async (_, { signal }) => {
          const response = await rest.options.makeRequest(url, { ...fetchOptions, signal });
          bucket.learn(response.headers);
          return response;
        };
        return whenOpen(bucket, requestJson(url, { fetch }));
      }),
    );
  };
}
