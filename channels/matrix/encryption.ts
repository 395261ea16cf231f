import { catchError, defer, map, of, switchMap, type Observable } from 'rxjs';
import { beforePosting, HttpError, KnownFailure } from '../../lib/transport/index.js';
import { path, request, type MatrixClient } from './client.js';
import { classify } from './failure.js';

export interface RoomEvent {
  readonly type: string;
  readonly content: object;
}

/** What the SDK's own `sendEvent` calls. Its public types leave it out. */
interface Encryptor {
  encryptEvent?(event: object, room: object): Promise<void>;
}

const askServer = (client: MatrixClient, roomId: string): Observable<boolean> =>
  request(client, 'GET', path`/rooms/${roomId}/state/m.room.encryption/`).pipe(
    map(() => true),
    catchError((error: unknown) => {
      if (error instanceof HttpError && error.body.errcode === 'M_NOT_FOUND') return of(false);
      throw new KnownFailure(beforePosting(classify(error, 'send')));
    }),
  );

/** Encryption can be turned on at any time, so the server is asked unless the client is syncing the room. */
export const isEncrypted = (client: MatrixClient, roomId: string): Observable<boolean> =>
  defer(async () => client.getCrypto()?.isEncryptionEnabledInRoom(roomId)).pipe(
    switchMap((isRemembered) => {
      const room = client.getRoom(roomId);
      if (isRemembered || room?.hasEncryptionStateEvent()) return of(true);
      // Until its join has been synced, it knows only what the invitation said of the room.
      const isFollowing = client.getSyncState() === 'SYNCING' && room?.getMyMembership() === 'join';
      return isFollowing ? of(false) : askServer(client, roomId);
    }),
  );

const cannotEncrypt = (why: string): KnownFailure =>
  new KnownFailure({ kind: 'fatal', reason: `The room is encrypted, and ${why} before replying.` });

/** Throws if the client cannot encrypt for the room. */
export function encryptorFor(client: MatrixClient, roomId: string): (clear: RoomEvent) => Promise<RoomEvent> {
  const crypto = client.getCrypto() as Encryptor | undefined;
  const room = client.getRoom(roomId);
  const encryptEvent = crypto?.encryptEvent?.bind(crypto);
  if (!encryptEvent) throw cannotEncrypt('the client cannot encrypt; call initRustCrypto and startClient');
  if (!room?.hasEncryptionStateEvent())
    throw cannotEncrypt('the client has not synced it; call startClient, and wait for the room');

  return async (clear) => {
    const event = client.getEventMapper({ decrypt: false, preventReEmit: true })({ ...clear, room_id: roomId });
    await encryptEvent(event, room).catch(() => {
      throw new KnownFailure({ kind: 'retry', reason: 'The client failed to encrypt the message; see its log.' });
    });
    return { type: event.getWireType(), content: event.getWireContent() };
  };
}

/** The event, encrypted if the room is. */
export const forRoom = (client: MatrixClient, roomId: string, clear: RoomEvent): Observable<RoomEvent> =>
  isEncrypted(client, roomId).pipe(
    switchMap((mustEncrypt) => (mustEncrypt ? encryptorFor(client, roomId)(clear) : of(clear))),
  );
