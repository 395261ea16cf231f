import { catchError, defer, EMPTY, ignoreElements, map, merge, of, switchMap, take, type Observable } from 'rxjs';
import type { JsonAnswer, ReplyFile } from '../../lib/transport/index.js';
import { path, request, type MatrixClient } from './client.js';
import { forRoom, isEncrypted } from './encryption.js';
import { KnownFailure } from './failure.js';

export const TYPING_TIMEOUT_MS = 10_000;

function stringIn(answer: JsonAnswer, field: string): string {
  const value = answer[field];
  if (typeof value === 'string') return value;
  throw new Error(`The homeserver's answer holds no ${field}.`);
}

/** The calls of one user in one room. A nonce is the transaction id, which the server takes only once. */
export class Room {
  private isTyping = false;

  constructor(
    private readonly client: MatrixClient,
    private readonly id: string,
    private readonly userId: string,
  ) {}

  send(content: object, nonce: string): Observable<{ id: string }> {
    const sent = forRoom(this.client, this.id, { type: 'm.room.message', content }).pipe(
      switchMap((event) =>
        request(this.client, 'PUT', path`/rooms/${this.id}/send/${event.type}/${nonce}`, event.content),
      ),
      map((answer) => ({ id: stringIn(answer, 'event_id') })),
    );
    // A message does not put the typing sign out, as it does elsewhere. It does not wait for that call either.
    const stopped = defer(() => (this.isTyping ? this.setTyping(false) : EMPTY)).pipe(
      ignoreElements(),
      catchError(() => EMPTY),
    );
    return merge(stopped, sent).pipe(take(1));
  }

  redact(eventId: string, nonce: string): Observable<unknown> {
    return request(this.client, 'PUT', path`/rooms/${this.id}/redact/${eventId}/${nonce}`, {});
  }

  /** False where the server does not say. */
  isRedacted(eventId: string): Observable<boolean> {
    return request(this.client, 'GET', path`/rooms/${this.id}/event/${eventId}`).pipe(
      map(({ unsigned }) => 'redacted_because' in Object(unsigned)),
      catchError(() => of(false)),
    );
  }

  setTyping(typing: boolean): Observable<unknown> {
    this.isTyping = typing;
    const body = typing ? { typing, timeout: TYPING_TIMEOUT_MS } : { typing };
    return request(this.client, 'PUT', path`/rooms/${this.id}/typing/${this.userId}`, body);
  }

  /** Gives the file's `mxc:` address. */
  store({ data, mediaType }: ReplyFile): Observable<string> {
    const options = { prefix: '/_matrix/media/v3', headers: { 'Content-Type': mediaType } };
    return isEncrypted(this.client, this.id).pipe(
      switchMap((isRefused) => {
        if (!isRefused) return request(this.client, 'POST', '/upload', data, options);
        const reason = 'The room is encrypted, and matrix-js-sdk does not encrypt files.';
        throw new KnownFailure({ kind: 'badFile', reason });
      }),
      map((answer) => stringIn(answer, 'content_uri')),
    );
  }
}
