import type { REST } from '@discordjs/rest';
import { defer, switchMap, type Observable } from 'rxjs';
import { requestJson } from '../../lib/transport/index.js';

/** A `REST` of `@discordjs/rest`, such as discord.js's `client.rest`. */
export type DiscordRest = Pick<REST, 'options'>;

export type Route = `/${string}`;
export type Requester = (method: 'POST' | 'PATCH' | 'DELETE', route: Route, body?: object) => Observable<unknown>;

/** The client's own way to address and sign a request. Its types call it private, but nothing else reaches the token. */
interface Resolver {
  resolveRequest(request: { method: string; fullRoute: Route; body: unknown; auth: boolean }): Promise<{
    url: string;
    fetchOptions: Parameters<REST['options']['makeRequest']>[1];
  }>;
}

export class MissingToken extends Error {}

const canResolve = (rest: DiscordRest): rest is DiscordRest & Resolver =>
  typeof Object(rest).resolveRequest === 'function' && typeof rest.options?.makeRequest === 'function';

/**
 * Makes single requests with the client's token, address, agent and `makeRequest`, but past its queue. The queue
 * repeats a failed POST without saying so, and sleeps through a rate limit on a timer that nothing can cancel.
 */
export function requester(rest: DiscordRest, { auth }: { readonly auth: boolean }): Requester {
  if (!canResolve(rest)) throw new RangeError('rest must be a REST of @discordjs/rest 2, such as client.rest.');
  return (method, fullRoute, body) =>
    defer(() =>
      rest.resolveRequest({ method, fullRoute, body, auth }).catch((error) => {
        throw /token to be set/.test(String(error)) ? new MissingToken() : error;
      }),
    ).pipe(
      switchMap(({ url, fetchOptions }) =>
        // The client has already written the method, headers and body.
        requestJson(url, { fetch: (_, { signal }) => rest.options.makeRequest(url, { ...fetchOptions, signal }) }),
      ),
    );
}
