import {
  asyncScheduler,
  catchError,
  concatMap,
  defaultIfEmpty,
  defer,
  finalize,
  forkJoin,
  from,
  isObservable,
} from 'rxjs';
import { map, of, ReplaySubject, take, takeUntil, throwError, timeout } from 'rxjs';
import type { Observable, OperatorFunction, SchedulerLike } from 'rxjs';
import type { Attachable, TextOrAttachable } from '../lib/filters/attachables.js';
import { AttachFilter, type AttachableText } from '../lib/filters/attachFilter.js';
import { filterReply } from '../lib/filters/filterReply.js';
import { safelyNamed } from '../lib/model/fileName.js';
import type { Note, ReplyEvent, ReplyFile, ReplyInput } from '../lib/model/index.js';
import { isFile } from '../lib/model/isFile.js';
import { aborts, type Stop } from '../lib/support/aborts.js';
import { inTurn } from '../lib/support/inTurn.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { callback, duration, listener, refuse, type Options } from '../lib/support/options.js';
import { messageOf } from '../lib/support/redact.js';

type FileOrNothing = ReplyFile | null | undefined | void;
type Attached = FileOrNothing | PromiseLike<FileOrNothing> | Observable<FileOrNothing>;

export type AttachOptions = Options<{
  /** Makes a file of a Markdown image. The model chose the address, so check it before you fetch or open it. */
  image: (url: string, label: string) => Attached;
  /** By language, such as `mermaid`: makes a file of a fenced code block. */
  code: Readonly<Record<string, (source: string) => Attached>>;
  /** How long a function may take before the text stays. Default: 30,000. */
  timeoutMs: number;
  /** Once it aborts or emits, no function is called or waited for. */
  signal: Stop;
  /** Told when a function fails or takes too long. */
  onNote: (note: Note) => void;
}>;

const OPTIONS = { image: true, code: true, timeoutMs: true, signal: true, onNote: true };
const DEFAULT_TIMEOUT_MS = 30_000;

/**
 * Lets the bot turn Markdown images, and code in the languages that it names, into files in their place. Each function
 * gives a file, nothing, or a promise or observable of either. With nothing or an error, the text stays.
 *
 * ```text
 * tokens  -a-b-c-------|      a: 'See:\n', b: '![Sales](sales.png)\n', c: 'Done.'
 *         attach({ image })   which takes three frames
 * events  -A------(tFC)(tm|)  A: text 'See:\n', t: text_end, F: the file, C: text 'Done.', m: message_end
 * ```
 *
 * Later events, completion and a source error wait for the file. Nothing is fetched or opened but by your functions.
 *
 * @example
 * attach({ code: { mermaid: async (source) => ({ name: 'chart.png', mediaType: 'image/png', data: await draw(source) }) } });
 */
export function attach(
  options: AttachOptions,
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, ReplyEvent> {
  const { image, code = {} } = knownOptions(options, OPTIONS);
  if (image !== undefined) callback('image', image);
  if (typeof code !== 'object' || code === null) refuse('code', 'an object with a function for each language', code);
  const languages = new Map(
    Object.entries(code).map(([name, make]) => [name.toLowerCase(), callback(`code.${name}`, make)]),
  );
  const timeoutMs = duration('timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const onNote = listener('onNote', options.onNote);
  const stop = aborts(options.signal);

  const call = (one: Attachable): Attached =>
    'image' in one ? image?.(one.image.url, one.image.label) : languages.get(one.code.language)?.(one.code.source);
  const tooSlow = throwError(
    () => new Error(`It gave no answer in ${timeoutMs} ms. If it needs longer, raise timeoutMs.`),
  );
  const fileFor = (one: Attachable): Observable<ReplyFile | undefined> =>
    defer(() => asObservable(call(one))).pipe(
      take(1),
      timeout({ first: timeoutMs, with: () => tooSlow, scheduler }),
      map((file) => checked(file, one)),
      catchError((error: unknown) => {
        const name = 'image' in one ? 'image' : `code.${one.code.language}`;
        onNote({ code: 'not-attached', message: `attach's ${name} failed, so the text stays: ${messageOf(error)}` });
        return of(undefined);
      }),
    );

  return (source) =>
    defer(() => {
      const stopped = new ReplaySubject<void>(1);
      const listening = stop.subscribe({ next: () => stopped.next(), error: () => stopped.next() });
      const settled = (piece: TextOrAttachable): Observable<string | ReplyFile> =>
        typeof piece === 'string'
          ? of(piece)
          : fileFor(piece).pipe(
              takeUntil(stopped),
              defaultIfEmpty(undefined),
              map((file) => file ?? piece.written),
            );
      return source.pipe(
        filterReply((pass) => new AttachFilter(pass, image !== undefined, [...languages.keys()])),
        inTurn((event) =>
          isAttachable(event) ? forkJoin(event.divided.map(settled)).pipe(concatMap(eventsOf)) : of(event),
        ),
        finalize(() => listening.unsubscribe()),
      );
    });
}

const isAttachable = (event: ReplyEvent): event is AttachableText => event.type === 'text_delta' && 'divided' in event;

function asObservable(result: Attached): Observable<unknown> {
  if (isObservable(result)) return result;
  return typeof Object(result).then === 'function' ? from(result as PromiseLike<unknown>) : of(result);
}

function checked(file: unknown, { standsFor }: Attachable): ReplyFile | undefined {
  if (file === undefined || file === null) return undefined;
  if (isFile(file)) return safelyNamed({ ...file, standsFor });
  throw new TypeError('It must give { name, mediaType, data }, with a Uint8Array as data, or nothing.');
}

function eventsOf(pieces: readonly (string | ReplyFile)[]): ReplyEvent[] {
  let isAfterFile = false;
  return pieces.flatMap((piece): ReplyEvent[] => {
    if (typeof piece !== 'string') {
      const end = isAfterFile ? [] : [{ type: 'text_end' } as const];
      isAfterFile = true;
      return [...end, { type: 'file', file: piece }];
    }
    isAfterFile &&= piece.trim() === '';
    return isAfterFile ? [] : [{ type: 'text_delta', text: piece }];
  });
}
