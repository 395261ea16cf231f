import { catchError, concatMap, defer, first, map, of, repeat, tap, timeout, timer, type Observable } from 'rxjs';
import { beforePosting, KnownFailure, type ReplyFile, type Transport } from '../../lib/transport/index.js';
import { classify } from './failure.js';
import type { Answer, Requests } from './request.js';

const ASK_EVERY_MS = 700;
const LONGEST_WAIT_MS = 8000;
/** For when Slack cannot be asked, as without the files:read scope. */
const BLIND_WAIT_MS = 3000;

/** A file whose bytes Slack has. */
interface Stored {
  readonly id: string;
  readonly nonce: string;
  share: 'no' | 'maybe' | 'yes';
}

const hasShares = ({ file }: Answer): boolean =>
  Object.values(file?.shares ?? {}).some((channels) => Object.keys(channels).length > 0);

/** Stores a file, shares it where `destination` says, and waits for it to show. It gives the file's id. */
export function uploader(
  { request, sendBytes }: Requests,
  destination: () => object,
): NonNullable<Transport['upload']> {
  /** The file last tried, so that another try goes on from where that one stopped. */
  let last: Stored | undefined;

  const store = ({ name, data }: ReplyFile, nonce: string): Observable<Stored> =>
    request('files.getUploadURLExternal', { filename: name, length: data.byteLength }).pipe(
      concatMap(({ upload_url: url = '', file_id: id = '' }) =>
        sendBytes(url, data).pipe(map((): Stored => (last = { id, nonce, share: 'no' }))),
      ),
      catchError((cause) => {
        throw new KnownFailure(beforePosting(classify(cause)));
      }),
    );

  /** Slack shares a file some time after it has said yes. Emits whether it was seen to, and never fails. */
  const shows = ({ id }: Stored): Observable<boolean> =>
    timer(ASK_EVERY_MS).pipe(
      concatMap(() => request('files.info', { file: id })),
      map(hasShares),
      repeat(),
      first(Boolean),
      catchError(() => timer(BLIND_WAIT_MS).pipe(map(() => false))),
      timeout({ first: LONGEST_WAIT_MS, with: () => of(false) }),
    );

  function share(stored: Stored, { name }: ReplyFile): Observable<Stored> {
    stored.share = 'maybe';
    return request('files.completeUploadExternal', { files: [{ id: stored.id, title: name }], ...destination() }).pipe(
      tap({
        next: () => (stored.share = 'yes'),
        error(error) {
          const { kind } = classify(error);
          if (kind === 'wait' || kind === 'retry') stored.share = 'no';
          else if (kind !== 'unsure') last = undefined;
        },
      }),
      concatMap(() => shows(stored)),
      map(() => stored),
    );
  }

  function upload(file: ReplyFile, nonce: string): Observable<Stored> {
    const afresh = store(file, nonce).pipe(concatMap((stored) => share(stored, file)));
    const earlier = last;
    if (earlier?.nonce !== nonce) return afresh;
    if (earlier.share === 'no') return share(earlier, file);
    // An upload can be completed only once. The try in doubt has already had the receipt flagged.
    return shows(earlier).pipe(concatMap((seen) => (seen || earlier.share === 'yes' ? of(earlier) : afresh)));
  }

  return (file, { nonce }) => defer(() => upload(file, nonce)).pipe(map(({ id }) => ({ id })));
}
