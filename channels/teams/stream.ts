import { catchError, defer, tap, type Observable } from 'rxjs';
import { KnownFailure, type Transport } from '../../lib/transport/index.js';
import { classify } from './failure.js';
import { textAndTags, type MessageActivity } from './message.js';

interface StreamCalls {
  /** Posts the activity that makes a message, and remembers whether that quotes. */
  readonly create: (activity: object, quotes: boolean) => Observable<{ id: string }>;
  readonly post: (activity: object) => Observable<unknown>;
  readonly message: (text: string, quotes: boolean) => MessageActivity;
}

/** The shorter of the two lifetimes that Microsoft has stated for a stream. */
const STREAM_LIFE_MS = 120_000;
const EXPIRED = 'Teams answered 429 to a stream that has run out of time.';

interface Progress {
  readonly startedAt: number;
  readonly quotes: boolean;
  sequence: number;
  /** The longest text that Teams may have, with which any later text must begin. */
  text: string;
}

type StreamInfo =
  { streamType: 'streaming'; streamId?: string; streamSequence: number } | { streamType: 'final'; streamId: string };

/** As the SDK does, this puts the stream's fields both in an entity and in `channelData`. */
const inStream = (activity: Partial<Omit<MessageActivity, 'type'>>, info: StreamInfo): object => ({
  ...activity,
  type: info.streamType === 'final' ? 'message' : 'typing',
  entities: [...(activity.entities ?? []), { type: 'streaminfo', ...info }],
  channelData: { ...activity.channelData, ...info },
});

/** Typing activities that each hold all the text so far, and then a message. Only that one takes further fields. */
export function nativeStream({ create, post, message }: StreamCalls): NonNullable<Transport['stream']> {
  const streams = new Map<string, Progress>();
  const progressOf = (id: string): Progress =>
    streams.get(id) ?? { startedAt: Date.now(), quotes: false, sequence: 0, text: '' };

  function extend(id: string, text: string, info: (progress: Progress) => StreamInfo): Observable<unknown> {
    const progress = progressOf(id);
    const before = progress.text;
    const fields = info(progress);
    const whole = message(text, progress.quotes);
    progress.text = text;
    return post(inStream(fields.streamType === 'final' ? whole : textAndTags(whole), fields)).pipe(
      catchError((error: unknown) => {
        const { kind } = classify(error);
        if (kind !== 'unsure') progress.text = before;
        // An expired stream is reported to answer as if it were throttled, and no wait would bring it back.
        const isExpired = kind === 'wait' && Date.now() - progress.startedAt >= STREAM_LIFE_MS;
        throw isExpired ? new KnownFailure({ kind: 'gone', reason: EXPIRED }) : error;
      }),
    );
  }

  return {
    whole: 'extends',
    start: (text, _content, { reply: quotes }) =>
      create(inStream(textAndTags(message(text, quotes)), { streamType: 'streaming', streamSequence: 1 }), quotes).pipe(
        tap(({ id }) => streams.set(id, { startedAt: Date.now(), quotes, sequence: 1, text })),
      ),
    append: (streamId, text) =>
      defer(() =>
        extend(streamId, text, (progress) => ({
          streamType: 'streaming',
          streamId,
          streamSequence: ++progress.sequence,
        })),
      ),
    stop: (streamId, content) =>
      defer(() =>
        extend(streamId, content?.text ?? progressOf(streamId).text, () => ({ streamType: 'final', streamId })),
      ).pipe(tap(() => streams.delete(streamId))),
  };
}
