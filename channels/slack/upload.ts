import { catchError, concatMap, defer, first, from, map, of, repeat, tap, timeout, timer, toArray } from 'rxjs';
import type { Observable } from 'rxjs';
import {
  beforePosting,
  joinCaptions,
  KnownFailure,
  type AlbumItem,
  type ReplyFile,
  type Transport,
} from '../../lib/transport/index.js';
import { classify } from './failure.js';
import type { Answer, Requests } from './request.js';

const ASK_EVERY_MS = 700;
const LONGEST_WAIT_MS = 8000;
/** For when Slack cannot be asked, as without the files:read scope. */
const BLIND_WAIT_MS = 3000;

const MOST_FILES = 10;
const LONGEST_COMMENT = 3000;
/**
 * A file's comment is read as mrkdwn, and has no setting against link previews. So it takes only a caption in which
 * nothing could be markup, a mention or an address.
 */
const NEEDS_A_MESSAGE = /[\\*_~`<>&@#|[\]]|:\/\/|\S\.\p{L}{2}/u;

/** The files of one message. */
interface Stored {
  /** The ids of the files whose bytes Slack has received so far. */
  readonly ids: string[];
  readonly nonce: string;
  /** Whether they have been shared in the chat. It is `maybe` until Slack answers, and stays so if the answer is lost. */
  share: 'no' | 'maybe' | 'yes';
}

const hasShares = ({ file }: Answer): boolean =>
  Object.values(file?.shares ?? {}).some((channels) => Object.keys(channels).length > 0);

/** A transport's ways to send files. Each stores them, shares them where `destination` says, and waits for them to show. */
export function fileCalls(
  { request, sendBytes }: Requests,
  destination: () => object,
): Pick<Transport, 'upload' | 'captions' | 'albums'> {
  /** The files last tried, so that another try goes on from where that one stopped. */
  let last: Stored | undefined;

  const store = ({ name, data }: ReplyFile): Observable<string> =>
    request('files.getUploadURLExternal', { filename: name, length: data.byteLength }).pipe(
      concatMap(({ upload_url: url = '', file_id: id = '' }) => sendBytes(url, data).pipe(map(() => id))),
      catchError((cause) => {
        throw new KnownFailure(beforePosting(classify(cause)));
      }),
    );

  /** A file shows some time after Slack has accepted it. This emits whether it was seen to show, and never fails. */
  const waitUntilShown = ({ ids }: Stored): Observable<boolean> =>
    timer(ASK_EVERY_MS).pipe(
      concatMap(() => request('files.info', { file: ids.at(-1) })),
      map(hasShares),
      repeat(),
      first(Boolean),
      catchError(() => timer(BLIND_WAIT_MS).pipe(map(() => false))),
      timeout({ first: LONGEST_WAIT_MS, with: () => of(false) }),
    );

  function share(stored: Stored, items: readonly AlbumItem[]): Observable<Stored> {
    stored.share = 'maybe';
    const files = items.map(({ file }, index) => ({ id: stored.ids[index], title: file.name }));
    const comment = joinCaptions(items) || undefined;
    return request('files.completeUploadExternal', { files, initial_comment: comment, ...destination() }).pipe(
      tap({
        next: () => (stored.share = 'yes'),
        error(error) {
          const { kind } = classify(error);
          if (kind === 'wait' || kind === 'retry') stored.share = 'no';
          else if (kind !== 'unsure') last = undefined;
        },
      }),
      concatMap(() => waitUntilShown(stored)),
      map(() => stored),
    );
  }

  const storeAndShare = (stored: Stored, items: readonly AlbumItem[]): Observable<Stored> =>
    from(items.slice(stored.ids.length)).pipe(
      concatMap(({ file }) => store(file)),
      tap((id) => stored.ids.push(id)),
      toArray(),
      concatMap(() => share(stored, items)),
    );

  const upload = (items: readonly AlbumItem[], nonce: string): Observable<Stored> =>
    defer(() => {
      const afresh = defer(() => storeAndShare((last = { ids: [], nonce, share: 'no' }), items));
      const earlier = last;
      if (earlier?.nonce !== nonce) return afresh;
      if (earlier.share === 'no') return storeAndShare(earlier, items);
      // An upload can be shared only once, so a file that does not show is stored again. The receipt is already
      // marked `maybeRepeated`, because the earlier try got no answer.
      return waitUntilShown(earlier).pipe(
        concatMap((seen) => (seen || earlier.share === 'yes' ? of(earlier) : afresh)),
      );
    });

  return {
    upload: (file, { nonce, caption }) =>
      upload([{ file, caption }], nonce).pipe(map(({ ids: [id = ''] }) => ({ id }))),
    captions: { fit: ({ text }) => text.length <= LONGEST_COMMENT && !NEEDS_A_MESSAGE.test(text) },
    albums: {
      fit: (items) => items.length <= MOST_FILES && joinCaptions(items).length <= LONGEST_COMMENT,
      send: (items, { nonce }) => upload(items, nonce),
    },
  };
}
