// One workspace of Slack's Web API. A conversation exists as soon as it is named by an id.
import { LogLevel, WebClient } from '@slack/web-api';
import type { WebClientOptions } from '@slack/web-api';
import { slackTransport } from '../../channels/slack/transport.js';
import { codePoints } from '../platforms/platform.js';
import { violations } from '../platforms/slack.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeFile, FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const TOKEN = 'xoxb-fake-slack-token';
export const THREAD = '1700000000.000100';
export const RECIPIENT = { userId: 'U0READER', teamId: 'T0TEAM' };
export const STREAM_LIFE_MS = 5 * 60_000;
/** The lowest size at which a stream is reported to be refused. */
const STREAM_BYTES = 10_600;
/** How long after its upload a file appears. */
export const SHARE_MS = 1000;

interface Posted {
  readonly id: string;
  readonly threadTs: string | undefined;
  /** The links that Slack has unfurled, which it does only for those in a post. */
  readonly unfurled: readonly string[];
  /** Whether Slack would fetch its links. */
  readonly unfurls: boolean;
  text: string;
  /** Whether it came as `markdown_text`. */
  markdown: boolean;
  streamEndsAt: number;
  stoppedByReader?: true;
  /** The form that its stream began with. */
  chunked?: boolean;
  tasks?: Record<string, { title: string; status: string }>;
  file?: Shown['file'];
  files?: Shown['files'];
  fileIds?: string[];
  caption?: Shown['caption'];
  buttons?: Shown['buttons'];
  /** An edit that gives none keeps these. */
  attachments?: string | undefined;
}

interface Upload {
  readonly name: string;
  readonly length: number;
  bytes?: Uint8Array;
  share?: {
    readonly channel: string;
    readonly threadTs: string | undefined;
    readonly at: number;
    readonly ids: string[];
    readonly comment: string | undefined;
  };
  /** Of the message that shows it. */
  ts?: string;
  isDeleted?: true;
}

type Fields = FakeRequest['body'];

export const refusal = (error: string, more = {}): FakeResponse => ({ body: { ok: false, error, ...more } });

const throttled = (ms: number): FakeResponse => ({
  ...refusal('ratelimited'),
  status: 429,
  headers: { 'retry-after': String(Math.ceil(ms / 1000)) },
});

const isStreaming = (message: Posted) => Date.now() < message.streamEndsAt;
const conversationOf = (channel = '') => channel.replace(/^[UW]/, 'D');

const listIn = (json: string | undefined): any[] => JSON.parse(json ?? '[]');
const isWithin = (text: unknown, most: number) => typeof text === 'string' && text !== '' && codePoints(text) <= most;

const buttonsIn = ({ blocks, attachments }: Fields): any[] =>
  [...listIn(blocks), ...listIn(attachments).flatMap((attachment) => attachment.blocks ?? [])].flatMap(
    ({ type, elements }) => (type === 'actions' ? elements : []),
  );

/** Blocks hide `text`. */
function markdownIn({ markdown_text: markdown, blocks, chunks }: Fields): string | undefined {
  if ((blocks ?? chunks) === undefined) return markdown;
  return listIn(blocks ?? chunks)
    .map(({ type, text }) => (type === (blocks ? 'markdown' : 'markdown_text') ? text : ''))
    .join('');
}

function blocksAreValid(fields: Fields): boolean {
  const buttons = buttonsIn(fields);
  const isButton = ({ text, value, url }: any) =>
    text.type === 'plain_text' && isWithin(text.text, 75) && (url ? isWithin(url, 3000) : isWithin(value, 2000));
  const ids = new Set(buttons.map(({ action_id: id }) => id));
  const hasEmptyBlock = listIn(fields.blocks).some(({ text }) => text === '');
  return buttons.length <= 25 && ids.size === buttons.length && buttons.every(isButton) && !hasEmptyBlock;
}

function contentError(fields: Fields, textBytes: number): string | undefined {
  const { text = '', blocks } = fields;
  const markdown = markdownIn(fields);
  if ('markdown_text' in fields && (fields.text ?? blocks) !== undefined) return 'markdown_text_conflict';
  if (!blocksAreValid(fields)) return 'invalid_blocks';
  if (!(markdown ?? text).trim() && buttonsIn(fields).length === 0) return 'no_text';
  if (Buffer.byteLength(markdown ?? '') > 12_000 || Buffer.byteLength(text) > textBytes) return 'msg_too_long';
  return undefined;
}

const tasksIn = ({ chunks }: Fields) => listIn(chunks).filter(({ type }) => type === 'task_update');

function chunksError(fields: Fields, mayBeEmpty: boolean): string | undefined {
  if (fields.chunks && fields.markdown_text) return 'cannot_provide_both_markdown_text_and_chunks';
  const isTask = ({ id, title, status }: any) =>
    id && isWithin(title, 256) && ['pending', 'in_progress', 'complete', 'error'].includes(status);
  if (!tasksIn(fields).every(isTask)) return 'invalid_chunks';
  return mayBeEmpty || markdownIn(fields) || tasksIn(fields).length > 0 ? undefined : 'no_text';
}

export function fakeSlack() {
  const conversations = new Map<string, Posted[]>();
  const closed = new Map<string, string>();
  /** Every text that notified someone, even if it was changed later. */
  const pings: string[] = [];
  const inChannel = rateLimiter(1, 1000);
  const uploads = new Map<string, Upload>();
  const scopes = new Set(['files:write', 'files:read']);
  /** Each thread's status, and when it lapses. A new message clears it. */
  const statuses = new Map<string, { status: string; until: number }>();
  let posted = 0;

  const messagesIn = (channel: string) => conversations.get(channel) ?? [];
  const find = ({ channel, ts }: Fields) => messagesIn(channel).find(({ id }) => id === ts);

  function remove({ channel, ts }: Fields) {
    conversations.set(
      channel,
      messagesIn(channel).filter(({ id }) => id !== ts),
    );
    return { body: { ok: true, channel, ts } };
  }

  function write(channel: string, message: Posted, text: string, markdown: boolean): FakeResponse {
    Object.assign(message, { text, markdown });
    const notifies = markdown ? violations({ text }).some((rule) => rule.startsWith('ping')) : /<[!@]/.test(text);
    if (notifies) pings.push(text);
    return { body: { ok: true, channel, ts: message.id } };
  }

  function writeFields(channel: string, message: Posted, fields: Fields): FakeResponse {
    message.attachments = fields.attachments ?? message.attachments;
    const buttons = buttonsIn({ ...fields, attachments: message.attachments }).map(
      ({ text: { text: label }, url, value: data }) => (url ? { label, url } : { label, data }),
    );
    message.buttons = buttons.length > 0 ? buttons : undefined;
    message.tasks = {};
    updateTasks(message, fields);
    const markdown = markdownIn(fields);
    return write(channel, message, markdown ?? fields.text, markdown !== undefined);
  }

  function updateTasks({ tasks = {} }: Posted, fields: Fields) {
    for (const { id, title, status } of tasksIn(fields)) {
      tasks[id] = { title, status };
      if (/<[!@]/.test(title)) pings.push(title);
    }
  }

  function create(fields: Fields, streamEndsAt: number, file?: FakeFile): FakeResponse {
    const channel = conversationOf(fields.channel);
    const message = {
      id: `1800000000.${String(++posted * 10).padStart(6, '0')}`,
      threadTs: fields.thread_ts,
      unfurled: (fields.unfurl_links === 'true' && markdownIn(fields)?.match(/https?:[^\s>)]+/g)) || [],
      unfurls: fields.unfurl_links !== 'false' || fields.unfurl_media !== 'false',
      text: '',
      markdown: true,
      streamEndsAt,
      chunked: 'chunks' in fields,
      file,
    };
    conversations.set(channel, [...messagesIn(channel), message]);
    statuses.delete(`${channel} ${fields.thread_ts}`);
    return writeFields(channel, message, fields);
  }

  function postMessage(fields: Fields) {
    const waitMs = inChannel(conversationOf(fields.channel));
    if (waitMs > 0) return throttled(waitMs);
    const error = contentError(fields, 40_000);
    return error ? refusal(error) : create(fields, 0);
  }

  function update(fields: Fields) {
    const message = find(fields);
    if (!message) return refusal('message_not_found');
    const error = isStreaming(message) ? 'streaming_state_conflict' : contentError(fields, 4000);
    if (error) return refusal(error);
    return writeFields(fields.channel, message, fields);
  }

  function startStream(fields: Fields) {
    if (!fields.thread_ts) return refusal('invalid_thread_ts');
    const missing = ['recipient_user_id', 'recipient_team_id'].find((name) => !fields[name]);
    if (missing && !conversationOf(fields.channel).startsWith('D')) return refusal(`missing_${missing}`);
    const error = chunksError(fields, false);
    return error ? refusal(error) : create(fields, Date.now() + STREAM_LIFE_MS);
  }

  function continueStream(fields: Fields, stop: boolean) {
    const message = find(fields);
    if (!message) return refusal('message_not_found');
    if (message.stoppedByReader) return refusal('stopped_by_user');
    if (!isStreaming(message)) return refusal('message_not_in_streaming_state');
    const error =
      (message.chunked ? 'markdown_text' : 'chunks') in fields ? 'streaming_mode_mismatch' : chunksError(fields, stop);
    if (error) return refusal(error);
    const text = message.text + (markdownIn(fields) ?? '');
    if (Buffer.byteLength(text) > STREAM_BYTES) return refusal('msg_too_long');
    if (stop) message.streamEndsAt = 0;
    updateTasks(message, fields);
    return write(fields.channel, message, text, true);
  }

  function setStatus({ channel_id: channel, thread_ts: thread, status }: Fields) {
    if (!thread || status === undefined) return refusal('invalid_arguments');
    statuses.set(`${channel} ${thread}`, { status, until: Date.now() + 120_000 });
    return { body: { ok: true } };
  }

  function startUpload({ filename: name, length }: Fields, { host = 'fake.invalid' }) {
    if (!scopes.has('files:write')) return refusal('missing_scope');
    if (!name || !(length > 0)) return refusal('invalid_arguments');
    const id = `F0${uploads.size}`;
    uploads.set(id, { name, length: Number(length) });
    return { body: { ok: true, file_id: id, upload_url: `http://${host}/upload/${id}` } };
  }

  /** Takes raw bytes or a form. Stricter than Slack, it refuses a token. */
  function receive(upload: Upload, { headers, body }: FakeRequest): FakeResponse {
    const { bytes }: FakeFile = body.body ?? body;
    if (headers['authorization'] || bytes?.length !== upload.length) return { status: 400, body: 'Bad Request' };
    upload.bytes = bytes;
    return { body: `OK - ${bytes.length}` };
  }

  function completeUpload({ files, channel_id: id, channels, thread_ts: threadTs, initial_comment: comment }: Fields) {
    const ids = listIn(files).map((file) => file.id);
    if (ids.length === 0 || ids.length > 10) return refusal('invalid_arguments');
    const all = ids.map((one) => uploads.get(one));
    if (all.some((upload) => !upload?.bytes || upload.share)) return refusal('file_not_found');
    const share = { channel: id ?? conversationOf(channels), threadTs, at: Date.now() + SHARE_MS, ids, comment };
    for (const upload of all) upload!.share = share;
    return { body: { ok: true, files: listIn(files) } };
  }

  function fileInfo({ file }: Fields) {
    const upload = uploads.get(file);
    if (!scopes.has('files:read')) return refusal('missing_scope');
    if (!upload) return refusal('file_not_found');
    const { ts, share, isDeleted } = upload;
    if (isDeleted) return refusal('file_deleted');
    return { body: { ok: true, file: { shares: ts ? { public: { [share!.channel]: [{ ts }] } } : {} } } };
  }

  /** A message that showed the file stays, and says that it is gone. */
  function deleteFile({ file }: Fields) {
    const upload = uploads.get(file);
    if (!scopes.has('files:write')) return refusal('missing_scope');
    if (!upload || upload.isDeleted) return refusal(upload ? 'file_deleted' : 'file_not_found');
    upload.isDeleted = true;
    const message = find({ channel: upload.share?.channel, ts: upload.ts });
    if (message) Object.assign(message, { file: undefined, text: 'This file was deleted.' });
    return { body: { ok: true } };
  }

  /** Runs before every request and reading, so that a message can overtake a file. */
  function shareDueFiles() {
    for (const { name, share, ts } of uploads.values()) {
      if (ts || !share || share.at > Date.now()) continue;
      const { channel, threadTs, ids, comment } = share;
      const files = ids.map((id): FakeFile => {
        const upload = uploads.get(id)!;
        return { name: upload.name, type: '', bytes: upload.bytes! };
      });
      create({ channel, thread_ts: threadTs, text: name, unfurl_links: 'false', unfurl_media: 'false' }, 0, files[0]);
      const message = messagesIn(channel).at(-1)!;
      for (const id of ids) uploads.get(id)!.ts = message.id;
      Object.assign(message, { files, fileIds: ids, caption: comment && { text: comment } });
      // A comment is mrkdwn, and nothing says that it is read without `link_names`.
      if (/<[!@]|@\w/.test(comment ?? '')) pings.push(comment!);
    }
  }

  const method = (perMinute: number, run: (fields: Fields, headers: FakeRequest['headers']) => FakeResponse) => ({
    take: rateLimiter(perMinute, 60_000),
    run,
  });
  const methods: Record<string, ReturnType<typeof method>> = {
    '/chat.postMessage': method(300, postMessage),
    '/chat.update': method(50, update),
    '/chat.delete': method(50, (fields) => (find(fields) ? remove(fields) : refusal('message_not_found'))),
    '/chat.startStream': method(20, startStream),
    '/chat.appendStream': method(100, (fields) => continueStream(fields, false)),
    '/chat.stopStream': method(20, (fields) => continueStream(fields, true)),
    '/assistant.threads.setStatus': method(600, setStatus),
    '/files.getUploadURLExternal': method(100, startUpload),
    '/files.completeUploadExternal': method(100, completeUpload),
    '/files.info': method(100, fileInfo),
    '/files.delete': method(50, deleteFile),
  };

  const fake = createFake({
    handle(request) {
      const { path, headers, body } = request;
      shareDueFiles();
      const upload = uploads.get(path.replace('/upload/', ''));
      if (upload) return receive(upload, request);
      const called = methods[path];
      if (!called) return refusal('unknown_method');
      if (!headers['authorization']) return refusal('not_authed');
      if (headers['authorization'] !== `Bearer ${TOKEN}`) return refusal('invalid_auth');
      const waitMs = called.take();
      if (waitMs > 0) return throttled(waitMs);
      if (/getUploadURL|files.(?:info|delete)/.test(path)) return called.run(body, headers);
      // Only a new message may be addressed to a user.
      const channel = body.channel_id ?? (body.ts ? body.channel : conversationOf(body.channel ?? body.channels));
      const error = /^[CDG][A-Z\d]+$/.test(channel) ? closed.get(channel) : 'channel_not_found';
      return error ? refusal(error) : called.run(body, headers);
    },
    throttle: (_, ms) => throttled(ms),
    deletePreview({ path, body }) {
      const changes = /update|appendStream/.test(path) && find(body) !== undefined;
      if (changes) remove(body);
      return changes;
    },
  });

  return {
    fake,
    pings,
    scopes,
    read: (channel: string) => {
      shareDueFiles();
      return messagesIn(channel).map((message) => ({
        ...message,
        content: { text: message.text },
        streaming: isStreaming(message),
      }));
    },
    statusOf: (channel: string, thread = THREAD) => {
      const { status = '', until = 0 } = statuses.get(`${channel} ${thread}`) ?? {};
      return Date.now() < until ? status : '';
    },
    /** Answers every later call about `channel` with `error`, such as `not_in_channel`. */
    close: (channel: string, error: string) => void closed.set(channel, error),
    pressStop: (channel: string) => {
      for (const message of messagesIn(channel).filter(isStreaming)) {
        Object.assign(message, { streamEndsAt: 0, stoppedByReader: true });
      }
    },
  };
}

/** A client with the SDK's default retries and queue. It would log a warning for every dropped connection. */
/** Version 7 of the SDK takes no `fetch`, so its axios is given an adapter. */
const adapterFor =
  (fetch: Wire['fetch'] & {}) =>
  async ({ url, baseURL, headers, data, signal }: any) => {
    const body = data.getBuffer?.() ?? data;
    const response = await fetch(new URL(url, baseURL), { method: 'POST', headers: headers.toJSON(), body, signal });
    return { status: response.status, headers: Object.fromEntries(response.headers), data: await response.text() };
  };

export function clientFor(wire: Pick<Wire, 'url' | 'fetch'>, options: WebClientOptions = {}, token = TOKEN) {
  const { fetch = wire.fetch }: any = options;
  const client = new WebClient(token, { slackApiUrl: `${wire.url}/`, logLevel: LogLevel.ERROR, fetch, ...options });
  const { axios }: any = client;
  if (axios && fetch) axios.defaults.adapter = adapterFor(fetch);
  return client;
}

const channelOf = (variant: string, n: number) => `${variant === 'private' ? 'D' : 'C'}0${n}`;

export const subject: Subject = {
  name: 'slack',
  variants: ['private', 'group', 'native'],
  secrets: [TOKEN],
  create() {
    const { fake, read } = fakeSlack();
    return { fake, read: (variant, n) => read(channelOf(variant, n)) };
  },
  connect(wire) {
    const client = clientFor(wire);
    return (variant, n) =>
      slackTransport(client, {
        channel: channelOf(variant, n),
        threadTs: variant === 'private' ? undefined : THREAD,
        native: variant === 'native' && RECIPIENT,
      });
  },
};
