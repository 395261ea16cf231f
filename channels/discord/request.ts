import type { REST } from '@discordjs/rest';
import type { Observable } from 'rxjs';
import { abortable } from '../../lib/transport/abortable.js';

/** A `REST` of `@discordjs/rest`, such as discord.js's `client.rest`. */
export type DiscordRest = Pick<REST, 'options'>;

export type Route = `/${string}`;
export type Request = (method: 'POST' | 'PATCH' | 'DELETE', route: Route, body?: object) => Observable<unknown>;

/** The client's own way to address and sign a request. Its types call it private, but nothing else reaches the token. */
interface Resolver {
  resolveRequest(request: { method: string; fullRoute: Route; body: unknown; auth: boolean }): Promise<{
    url: string;
    fetchOptions: Parameters<REST['options']['makeRequest']>[1];
  }>;
}

/** An answer other than success. It leaves out the address, which holds an interaction's token. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    /** Empty if it was not Discord that answered, but something in front of it. */
    readonly body: { code?: unknown; errors?: unknown; retry_after?: unknown; global?: unknown },
    readonly retryAfterHeader: string | null,
  ) {
    super(`Discord answered with status ${status}.`);
  }
}

export class MissingToken extends Error {}

const canResolve = (rest: DiscordRest): rest is DiscordRest & Resolver =>
  typeof Object(rest).resolveRequest === 'function' && typeof rest.options?.makeRequest === 'function';

function parseJson(text: string): object {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/**
 * Makes single requests with the client's token, address, agent and `makeRequest`, but past its queue. The queue
 * repeats a failed POST without saying so, and sleeps through a rate limit on a timer that nothing can cancel.
 */
export function requester(rest: DiscordRest, { auth }: { readonly auth: boolean }): Request {
  if (!canResolve(rest)) throw new RangeError('rest must be a REST of @discordjs/rest 2, such as client.rest.');
  return (method, fullRoute, body) =>
    abortable(async (signal) => {
      const { url, fetchOptions } = await rest.resolveRequest({ method, fullRoute, body, auth }).catch((error) => {
        throw /token to be set/.test(String(error)) ? new MissingToken() : error;
      });
      signal.throwIfAborted();
      const response = await rest.options.makeRequest(url, { ...fetchOptions, signal });
      const answer = parseJson(await response.text());
      if (response.ok) return answer;
      throw new Refusal(response.status, answer, response.headers.get('retry-after'));
    });
}
