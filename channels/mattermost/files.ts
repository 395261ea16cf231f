import { catchError, concatMap, defer, from, map, tap, throwError, toArray, type Observable } from 'rxjs';
import { beforePosting, joinCaptions, KnownFailure, multipart, sentWith } from '../../lib/transport/index.js';
import type { AlbumItem, BytesBody, JsonAnswer, ReplyFile, Transport } from '../../lib/transport/index.js';
import { mattermost } from './channel.js';
import { classify } from './failure.js';

const MOST_FILES = 10;

interface FileCalls {
  readonly channelId: string;
  readonly postForm: (form: BytesBody) => Observable<JsonAnswer>;
  readonly create: (nonce: string, fields: object) => Observable<{ id: string }>;
}

/** Files are stored first, and then a post names them. Its message is their captions. */
export function fileCalls({
  channelId,
  postForm,
  create,
}: FileCalls): Pick<Transport, 'upload' | 'captions' | 'albums'> {
  /** The files that a post's earlier tries have stored, by its nonce. One stored file can belong to only one post. */
  const storedFor = new Map<string, string[]>();

  function store(file: ReplyFile): Observable<string> {
    return postForm(multipart({ channel_id: channelId, files: file })).pipe(
      map(({ file_infos: infos }) => sentWith('Mattermost', Object(infos)[0]?.id).id),
      catchError((error: unknown) => throwError(() => new KnownFailure(beforePosting(classify(error, 'upload'))))),
    );
  }

  const post = (items: readonly AlbumItem[], nonce: string): Observable<{ id: string }> =>
    defer(() => {
      const ids = storedFor.get(nonce) ?? [];
      storedFor.set(nonce, ids);
      return from(items.slice(ids.length)).pipe(
        concatMap(({ file }) => store(file)),
        tap((id) => ids.push(id)),
        toArray(),
        concatMap(() => create(nonce, { message: joinCaptions(items), file_ids: ids })),
        tap(() => storedFor.delete(nonce)),
      );
    });

  return {
    upload: (file, { nonce, caption }) => post([{ file, caption }], nonce),
    captions: { fit: () => true },
    albums: {
      fit: (items) => items.length <= MOST_FILES && joinCaptions(items).length <= mattermost.platformLimit,
      send: (items, { nonce }) => post(items, nonce).pipe(map(({ id }) => ({ ids: items.map(() => id) }))),
    },
  };
}
