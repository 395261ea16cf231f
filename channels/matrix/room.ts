import { catchError, defer, EMPTY, from, ignoreElements, map, merge, of, switchMap, take } from 'rxjs';
import type { Observable } from 'rxjs';
import type { JsonAnswer, ReplyFile } from '../../lib/transport/index.js';
import { path, request, type MatrixClient } from './client.js';
import { encryptFile } from './encryptFile.js';
import { encryptorFor, forRoom, isEncrypted } from './encryption.js';
import { failToStore } from './failure.js';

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
    // On Matrix a message does not clear the typing indicator, so a second call does. The message does not wait for it.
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

  /** Uploads a file, and gives the fields that name it in an event. */
  store({ data, mediaType }: ReplyFile): Observable<object> {
    return isEncrypted(this.client, this.id).pipe(
      switchMap((mustEncrypt) =>
        mustEncrypt ? this.storeEncrypted(data) : this.upload(data, mediaType).pipe(map((url) => ({ url }))),
      ),
    );
  }

  private storeEncrypted(data: Uint8Array): Observable<object> {
    // Nothing is uploaded if its event could not follow.
    encryptorFor(this.client, this.id);
    return from(encryptFile(data)).pipe(
      switchMap(({ ciphertext, file }) =>
        this.upload(ciphertext, 'application/octet-stream').pipe(map((url) => ({ file: { ...file, url } }))),
      ),
    );
  }

  /** Gives the `mxc:` address. */
  private upload(data: Uint8Array, mediaType: string): Observable<string> {
    const options = { prefix: '/_matrix/media/v3', headers: { 'Content-Type': mediaType } };
    return request(this.client, 'POST', '/upload', data, options).pipe(
      catchError(failToStore),
      map((answer) => stringIn(answer, 'content_uri')),
    );
  }
}
