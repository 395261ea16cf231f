import { asyncScheduler, map, of, timer, type Observable, type SchedulerLike } from 'rxjs';
import { chunkSettings } from '../lib/chunks/options.js';
import { canPreview, entitiesWithin, toTarget } from '../lib/model/index.js';
import type {
  AlbumItem,
  CallName,
  Channel,
  Content,
  Failure,
  ReplyFile,
  Target,
  Transport,
} from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { callback, choice, duration, type Options } from '../lib/support/options.js';
import { MemoryChat, type ChatView, type ShownMessage } from './memoryChat.js';

const PREVIEWS = ['edits', 'draft', 'stream', 'none'] as const;
const REFRESH_MS = 5000;
const MOST_IN_AN_ALBUM = 10;

export interface MemoryCall<C extends Content = Content> {
  readonly name: CallName;
  /** 1 for the first call of this name, failed ones included. */
  readonly count: number;
  readonly content: C | undefined;
  /** Only on an `upload`, whose `content` is the caption. Of an album, it is the first image. */
  readonly file?: ReplyFile;
  /** Only on the `upload` of an album. */
  readonly album?: readonly AlbumItem<C>[];
}

export type MemoryTransportOptions<C extends Content = Content> = Options<{
  /** How the chat shows a draft. Default: `edits` where the channel has a live preview, else `none`. */
  preview: (typeof PREVIEWS)[number];
  /** How long a call takes. It has its effect at the end. Default 0, which is synchronous. */
  latencyMs: number;
  /** Called for every call. Return a failure to make it fail. Only an `unsure` one still has its effect. */
  fail: (call: MemoryCall<C>) => Failure | undefined;
}>;

export interface MemoryTransport<C extends Content = Content> extends Transport<C> {
  /** What a reader sees now. */
  readonly view: () => ChatView<C>;
  /** What a reader sees on subscription, and after each call that has an effect. It never completes. */
  readonly views: Observable<ChatView<C>>;
}

class FailedCall extends Error {
  constructor(readonly failure: Failure) {
    super(`The in-memory chat failed the call as "${failure.kind}".`);
  }
}

/** As much of a message as has been streamed. */
const upTo = <C extends Content>(content: C, text: string): C => ({
  ...content,
  text,
  ...(content.entities && { entities: entitiesWithin(content.entities, 0, text.length) }),
});

const shownFile = <C extends Content>({ file, caption }: AlbumItem<C>): C => ({
  ...({ text: file.name } as C),
  file,
  ...(caption && { caption }),
});

let chats = 0;

/**
 * A chat that exists only in memory. A bare channel stands for a private chat.
 *
 * @example
 * const chat = memoryTransport(telegram);
 * await sendReply('**Hi**', chat);
 * chat.view().messages; // [{ id: '1', text: 'Hi', entities: [{ type: 'bold', … }], … }]
 */
export function memoryTransport<C extends Content = Content>(
  target: Target<C> | Channel<C>,
  options: MemoryTransportOptions<C> = {},
  scheduler: SchedulerLike = asyncScheduler,
): MemoryTransport<C> {
  knownOptions(options, { preview: true, latencyMs: true, fail: true });
  const where = toTarget(target);
  chunkSettings(where.channel, {});
  const preview = choice('preview', options.preview ?? (canPreview(where) ? 'edits' : 'none'), PREVIEWS);
  const latencyMs = duration('latencyMs', options.latencyMs ?? 0);
  const fail = callback('fail', options.fail ?? (() => undefined));
  const chat = new MemoryChat<C>();
  const conversation = `memory:${++chats}`;
  const counts: Partial<Record<CallName, number>> = {};

  const call = <T>(
    name: CallName,
    content: C | undefined,
    effect: () => T,
    files?: Pick<MemoryCall<C>, 'file' | 'album'>,
  ): Observable<T> =>
    (latencyMs > 0 ? timer(latencyMs, scheduler) : of(0)).pipe(
      map(() => {
        counts[name] = (counts[name] ?? 0) + 1;
        const failure = fail({ name, count: counts[name], content, ...files });
        if (!failure) return effect();
        if (failure.kind === 'unsure') effect();
        throw new FailedCall(failure);
      }),
    );
  const shown = (id: string): ShownMessage<C> => {
    const message = chat.find(id);
    if (!message) throw new FailedCall({ kind: 'gone' });
    return message;
  };
  const change = (id: string, next: (old: ShownMessage<C>) => C, isStopping = false): void => {
    const old = shown(id);
    chat.replace(old, { ...next(old), id, reply: old.reply, streaming: old.streaming && !isStopping });
  };

  const editing: Transport<C>['editing'] = {
    edit: (id, content) => call('edit', content, () => change(id, () => content)),
    remove: (id) => call('remove', undefined, () => chat.replace(shown(id))),
  };
  const draft: Transport<C>['draft'] = {
    key: conversation,
    everyMs: REFRESH_MS,
    show: (content) => call('draft', content, () => chat.show({ draft: content, typing: false })),
  };
  const stream: Transport<C>['stream'] = {
    start: (text, content, { reply }) =>
      call('startStream', { ...content, text }, () => chat.post(upTo(content, text), reply, true)),
    append: (id, text, content) =>
      call('appendStream', { ...content, text }, () => change(id, (old) => upTo(content, old.text + text))),
    stop: (id) => call('stopStream', undefined, () => change(id, (old) => old, true)),
  };

  return {
    ...where,
    conversation,
    view: () => chat.views.value,
    views: chat.views.asObservable(),
    send: (content, { reply, buttons }) =>
      call('send', content, () => chat.post({ ...content, ...(buttons && { buttons }) }, reply, false)),
    upload: (file, { reply, caption, asDocument }) =>
      call(
        'upload',
        caption,
        () => chat.post({ ...shownFile({ file, caption }), ...(asDocument && { asDocument }) }, reply, false),
        { file },
      ),
    captions: { fit: () => true },
    albums: {
      fit: (items) => items.length <= MOST_IN_AN_ALBUM,
      send: (album, { reply }) =>
        call('upload', undefined, () => chat.postAlbum(album.map(shownFile), reply), {
          file: (album[0] as AlbumItem).file,
          album,
        }),
    },
    buttons: {
      check: () => {},
      add: (id, content, buttons) => call('buttons', content, () => change(id, (old) => ({ ...old, buttons }))),
    },
    editing: preview === 'none' ? undefined : editing,
    draft: preview === 'draft' ? draft : undefined,
    stream: preview === 'stream' ? stream : undefined,
    typing: { everyMs: REFRESH_MS, show: () => call('typing', undefined, () => chat.show({ typing: true })) },
    classify: (error) => (error instanceof FailedCall ? error.failure : { kind: 'fatal' }),
  };
}
