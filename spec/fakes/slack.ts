// One workspace of Slack's Web API. A conversation exists as soon as it is named by an id.
import { LogLevel, WebClient } from '@slack/web-api';
import type { WebClientOptions } from '@slack/web-api';
import { slackTransport } from '../../channels/slack/transport.js';
import { violations } from '../platforms/slack.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeRequest, FakeResponse, Subject, Wire } from './fake.js';

export const TOKEN = 'xoxb-fake-slack-token';
export const THREAD = '1700000000.000100';
export const RECIPIENT = { userId: 'U0READER', teamId: 'T0TEAM' };
export const STREAM_LIFE_MS = 5 * 60_000;
/** The lowest size at which a stream is reported to be refused. */
const STREAM_BYTES = 10_600;

interface Posted {
  readonly id: string;
  readonly threadTs: string | undefined;
  /** Whether Slack would fetch its links. */
  readonly unfurls: boolean;
  text: string;
  /** Whether it came as `markdown_text`. */
  markdown: boolean;
  streamEndsAt: number;
  stoppedByReader?: true;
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

function contentError({ markdown_text: markdown, text, blocks }: Fields, textBytes: number): string | undefined {
  if (markdown !== undefined && (text ?? blocks) !== undefined) return 'markdown_text_conflict';
  if (!(markdown ?? text)?.trim()) return 'no_text';
  if (Buffer.byteLength(markdown ?? text) > (markdown ? 12_000 : textBytes)) return 'msg_too_long';
  return undefined;
}

export function fakeSlack() {
  const conversations = new Map<string, Posted[]>();
  const closed = new Map<string, string>();
  /** Every text that notified someone, even if it was changed later. */
  const pings: string[] = [];
  const inChannel = rateLimiter(1, 1000);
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

  function create(fields: Fields, streamEndsAt: number): FakeResponse {
    const channel = conversationOf(fields.channel);
    const message = {
      id: `1800000000.${String(++posted * 10).padStart(6, '0')}`,
      threadTs: fields.thread_ts,
      unfurls: fields.unfurl_links !== 'false' || fields.unfurl_media !== 'false',
      text: '',
      markdown: true,
      streamEndsAt,
    };
    conversations.set(channel, [...messagesIn(channel), message]);
    return write(channel, message, fields.markdown_text ?? fields.text, 'markdown_text' in fields);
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
    return write(fields.channel, message, fields.markdown_text ?? fields.text, 'markdown_text' in fields);
  }

  function startStream(fields: Fields) {
    if (!fields.thread_ts) return refusal('invalid_thread_ts');
    const missing = ['recipient_user_id', 'recipient_team_id'].find((name) => !fields[name]);
    if (missing && !conversationOf(fields.channel).startsWith('D')) return refusal(`missing_${missing}`);
    const error = contentError(fields, 0);
    return error ? refusal(error) : create(fields, Date.now() + STREAM_LIFE_MS);
  }

  function continueStream(fields: Fields, stop: boolean) {
    const message = find(fields);
    if (!message) return refusal('message_not_found');
    if (message.stoppedByReader) return refusal('stopped_by_user');
    if (!isStreaming(message)) return refusal('message_not_in_streaming_state');
    if (!stop && !fields.markdown_text) return refusal('no_text');
    const text = message.text + (fields.markdown_text ?? '');
    if (Buffer.byteLength(text) > STREAM_BYTES) return refusal('msg_too_long');
    if (stop) message.streamEndsAt = 0;
    return write(fields.channel, message, text, true);
  }

  const method = (perMinute: number, run: (fields: Fields) => FakeResponse) => ({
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
  };

  const fake = createFake({
    handle({ path, headers, body }) {
      const called = methods[path];
      if (!called) return refusal('unknown_method');
      if (!headers['authorization']) return refusal('not_authed');
      if (headers['authorization'] !== `Bearer ${TOKEN}`) return refusal('invalid_auth');
      const waitMs = called.take();
      if (waitMs > 0) return throttled(waitMs);
      // Only a new message may be addressed to a user.
      const channel = body.ts ? body.channel : conversationOf(body.channel);
      const error = /^[CDG][A-Z\d]+$/.test(channel) ? closed.get(channel) : 'channel_not_found';
      return error ? refusal(error) : called.run(body);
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
    read: (channel: string) =>
      messagesIn(channel).map((message) => ({
        ...message,
        content: { text: message.text },
        streaming: isStreaming(message),
      })),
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
  async ({ url, baseURL, headers, data: body, signal }: any) => {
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
