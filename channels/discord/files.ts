import { map, type Observable } from 'rxjs';
import { baseTypeOf, joinCaptions, opusDurationMs } from '../../lib/transport/index.js';
import type { AlbumItem, ReplyFile, SendOptions, Transport } from '../../lib/transport/index.js';
import { discord } from './channel.js';
import type { Bodies, NewMessage } from './message.js';

const IS_VOICE_MESSAGE = 1 << 13;
const MOST_FILES = 10;
/** A request may have 25 MiB, and needs some of that for its other parts. */
const MOST_BYTES = 24 * 2 ** 20;
const PICTURE = /^image\/(?:png|jpeg|gif|webp)$/;
/** A voice message needs a waveform, and the real one would need an audio decoder. This is a flat line, in base64. */
const WAVEFORM = 'QEBA'.repeat(16);

type Sending = Pick<SendOptions, 'reply' | 'nonce'>;
type Post = (message: NewMessage, files: readonly ReplyFile[], sending: Sending) => Observable<{ readonly id: string }>;

const albumFits = (items: readonly AlbumItem[]): boolean =>
  items.length <= MOST_FILES &&
  items.every(({ file }) => PICTURE.test(baseTypeOf(file))) &&
  items.reduce((bytes, { file }) => bytes + file.data.length, 0) <= MOST_BYTES &&
  joinCaptions(items).length <= discord.platformLimit;

/** A transport's ways to send files. Discord shows or plays an attachment by its type, so only voice is told apart. */
export function fileCalls(
  body: Bodies,
  post: Post,
  { hasVoice }: { readonly hasVoice: boolean },
): Pick<Transport, 'upload' | 'captions' | 'albums'> {
  const voiceMs = (file: ReplyFile): number | undefined =>
    hasVoice && file.as === 'voice' ? opusDurationMs(file) : undefined;

  function postFiles(items: readonly AlbumItem[], sending: Sending): ReturnType<Post> {
    const files = items.map(({ file }) => file);
    // An edit drops the attachments that it does not list, so filling a deferred response again doubles no file.
    const attachments = files.map(({ name }, id) => ({ id, filename: name }));
    return post({ ...body.create({ text: joinCaptions(items) }), attachments }, files, sending);
  }

  function postVoice(file: ReplyFile, ms: number, sending: Sending): ReturnType<Post> {
    const message = body.create({ text: '' });
    const attachments = [{ id: 0, filename: file.name, duration_secs: ms / 1000, waveform: WAVEFORM }];
    const flags = message.flags | IS_VOICE_MESSAGE;
    return post({ ...message, flags, attachments }, [{ ...file, mediaType: 'audio/ogg' }], sending);
  }

  return {
    upload(file, sending) {
      const ms = sending.asDocument ? undefined : voiceMs(file);
      return ms ? postVoice(file, ms, sending) : postFiles([{ file, caption: sending.caption }], sending);
    },
    // A voice message can have no text.
    captions: { fit: (_caption, file) => voiceMs(file) === undefined },
    albums: {
      fit: albumFits,
      send: (items, sending) => postFiles(items, sending).pipe(map(({ id }) => ({ ids: items.map(() => id) }))),
    },
  };
}
