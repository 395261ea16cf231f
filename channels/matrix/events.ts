// The `content` of each kind of `m.room.message`.
import { escapeHtml } from '../../lib/render/index.js';
import { baseTypeOf, opusDurationMs, type ReplyFile, type UploadOptions } from '../../lib/transport/index.js';
import type { MatrixContent } from './channel.js';
import type { Settings } from './options.js';

/** The types that every client draws. */
const PICTURE = /^image\/(?:png|jpeg|gif|webp)$/;

/** A 413 on an upload is read as a file that is too large, so a caption must never be what causes one. */
const LONGEST_CAPTION = 8000;

/** Even when empty, it stops the server from looking for names and `@room` in the text. */
const mentions = (user?: string): object => ({ 'm.mentions': user ? { user_ids: [user] } : {} });

export const textEvent = ({ text, html, mentioned }: MatrixContent, { extra, linkPreview }: Settings): object => ({
  msgtype: 'm.text',
  ...(!linkPreview && { 'com.beeper.linkpreviews': [] }),
  ...extra,
  body: text.toWellFormed(),
  ...(html && { format: 'org.matrix.custom.html', formatted_body: html.toWellFormed() }),
  ...mentions(mentioned),
});

/** The outer text is for clients that know no edits. The outer mention is the one that notifies. */
export const editEvent = (id: string, content: MatrixContent, notifies: boolean, settings: Settings): object => ({
  ...textEvent({ text: `* ${content.text}`, mentioned: notifies ? content.mentioned : undefined }, settings),
  'm.new_content': textEvent(content, settings),
  'm.relates_to': { rel_type: 'm.replace', event_id: id },
});

function msgtypeOf(file: ReplyFile): string {
  const type = baseTypeOf(file);
  if (PICTURE.test(type)) return 'm.image';
  return type.startsWith('audio/') ? 'm.audio' : type.startsWith('video/') ? 'm.video' : 'm.file';
}

/** A `body` is a caption only if it differs from the `filename`. */
export const captionFits = ({ text, html = '' }: MatrixContent, { name }: ReplyFile): boolean =>
  text !== name && text.length + html.length <= LONGEST_CAPTION;

export function fileEvent(
  file: ReplyFile,
  stored: object,
  { asDocument, caption }: UploadOptions<MatrixContent>,
  settings: Settings,
): object {
  const name = file.name.toWellFormed();
  const msgtype = asDocument ? 'm.file' : msgtypeOf(file);
  const duration = msgtype === 'm.audio' ? opusDurationMs(file) : undefined;
  // Voice messages are still a proposal, MSC3245. A client that does not know these fields plays plain audio.
  const voice = { 'org.matrix.msc3245.voice': {}, 'org.matrix.msc1767.audio': { duration } };
  return {
    ...(caption ? { ...textEvent(caption, settings), filename: name } : { ...settings.extra, body: name }),
    msgtype,
    ...stored,
    info: { mimetype: file.mediaType, size: file.data.byteLength, ...(duration && { duration }) },
    ...(msgtype === 'm.audio' && file.as === 'voice' && voice),
    ...mentions(),
  };
}

/** Puts a new message into its thread, and makes it quote the question if it is to `reply`. */
export function relation(reply: boolean, { threadId, replyTo }: Settings): object {
  const quotes = reply && replyTo !== undefined;
  const inReplyTo = { 'm.in_reply_to': { event_id: replyTo ?? threadId } };
  if (threadId === undefined) return quotes ? { 'm.relates_to': inReplyTo } : {};
  return { 'm.relates_to': { rel_type: 'm.thread', event_id: threadId, is_falling_back: !quotes, ...inReplyTo } };
}

/** On a line of its own, since the message may begin with code or a quote. */
export function withMention(content: MatrixContent, user: string): MatrixContent {
  const pill = `<p><a href="https://matrix.to/#/${encodeURIComponent(user)}">${escapeHtml(user)}</a></p>`;
  return { ...content, text: `${user}\n${content.text}`, html: content.html && pill + content.html, mentioned: user };
}
