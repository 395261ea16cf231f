import type { Observable } from 'rxjs';
import { abortable, HttpError, type JsonAnswer } from '../../lib/transport/index.js';

/** As much of matrix-js-sdk's `MatrixClient` as is used. */
export interface MatrixClient {
  readonly http: {
    authedRequest(method: string, path: string, query?: object, body?: object, options?: object): Promise<unknown>;
  };
  getUserId(): string | null;
  getSyncState(): string | null;
  getRoom(roomId: string): { hasEncryptionStateEvent(): boolean; getMyMembership(): string } | null;
  getCrypto(): { isEncryptionEnabledInRoom(roomId: string): Promise<boolean> } | undefined;
  getEventMapper(options: object): (event: object) => { getWireType(): string; getWireContent(): object };
}

export const path = (parts: TemplateStringsArray, ...ids: string[]): string =>
  String.raw(parts, ...ids.map(encodeURIComponent));

/** The SDK's error prints all that the server said, which may quote a token. */
function asHttpError(error: unknown): unknown {
  const { httpStatus, httpHeaders, data } = Object(error);
  if (typeof httpStatus !== 'number') return error;
  const waitMs = Number(data?.retry_after_ms ?? 1000 * (httpHeaders?.get('retry-after') ?? NaN));
  return new HttpError(httpStatus, Object(data), waitMs >= 0 ? Math.ceil(waitMs) : undefined);
}

/**
 * One request with the client's token and address, which bypasses its queue. The queue holds up every room for one, and
 * sleeps through a rate limit on a timer that nothing can cancel.
 */
export const request = (
  client: MatrixClient,
  method: 'GET' | 'PUT' | 'POST',
  route: string,
  body?: object,
  options?: { readonly prefix: string; readonly headers: object },
): Observable<JsonAnswer> =>
  abortable((abortSignal) =>
    client.http.authedRequest(method, route, {}, body, { ...options, abortSignal }).then(Object, (error: unknown) => {
      throw asHttpError(error);
    }),
  );
