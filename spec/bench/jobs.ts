// Ways to put a reply through the built package, on a virtual clock.
import { identity, pipe, Subject, VirtualTimeScheduler } from 'rxjs';
import type { OperatorFunction, SchedulerLike } from 'rxjs';
import * as reply from 'rxjs-reply';
import type { Channel, StreamReplyOptions } from 'rxjs-reply';
import { memoryTransport } from 'rxjs-reply/testing';
import type { Reply } from './replies.js';

export const TOKENS_PER_SECOND = 50;

export type Job = (reply: Reply) => unknown;

/** Feeds the tokens to an operator at a model's pace. Its timers fire when they would, but nothing waits. */
const streamed =
  (operator: (clock: SchedulerLike, text: string) => OperatorFunction<string, unknown>): Job =>
  ({ text, tokens }) => {
    const clock = new VirtualTimeScheduler();
    const source = new Subject<string>();
    let failure: unknown = new Error('The reply never ended.');
    source
      .pipe(operator(clock, text))
      .subscribe({ error: (error) => (failure = error), complete: () => (failure = null) });
    clock.maxFrames = 0;
    for (const token of tokens) {
      source.next(token);
      clock.maxFrames += 1000 / TOKENS_PER_SECOND;
      clock.flush();
      clock.frame = clock.maxFrames;
    }
    source.complete();
    clock.maxFrames = Infinity;
    clock.flush();
    if (failure) throw failure;
  };

const { bufferBlocks, telegram } = reply;
export const CHANNELS = Object.values<object>(reply).filter((value): value is Channel => 'textChunkLimit' in value);

const forChannels = (name: string, job: (channel: Channel) => Job): Record<string, Job> =>
  Object.fromEntries(CHANNELS.map((channel) => [`${name}, ${channel.id}`, job(channel)]));

const delivered = (channel: Channel, options: StreamReplyOptions, preview?: 'draft' | 'stream'): Job =>
  streamed((clock, text) => {
    // The long texts are one stretch over and over, and have to be sent whole.
    const loops = text.length > 8000 ? 'allow' : 'stop';
    const chat = memoryTransport(channel, { preview }, clock);
    return pipe(reply.streamReply(chat, { ...options, loops }, clock), reply.deliver(chat, {}, clock));
  });

export const NO_OPERATOR = streamed(() => identity);

export const FILTERS = {
  toReplyEvents: streamed(() => reply.toReplyEvents()),
  hideReasoning: streamed(() => reply.hideReasoning()),
  dropControlTokens: streamed(() => reply.dropControlTokens()),
  stopLoops: streamed(() => reply.stopLoops()),
  replaceText: streamed(() => reply.replaceText(/\bthe\b/, 'a')),
  citeSources: streamed(() => reply.citeSources()),
  dropSilentReply: streamed(() => reply.dropSilentReply()),
  finalAnswerOnly: streamed(() => reply.finalAnswerOnly()),
};

export const BLOCKS = {
  bufferBlocks: streamed(() => bufferBlocks()),
  'bufferBlocks + coalesceBlocks': streamed((clock) => pipe(bufferBlocks(), reply.coalesceBlocks({}, clock))),
  'bufferBlocks + humanDelay': streamed((clock) => pipe(bufferBlocks(), reply.humanDelay({}, clock))),
  'bufferBlocks + mapBlocks': streamed(() =>
    pipe(
      bufferBlocks(),
      reply.mapBlocks((text) => text),
    ),
  ),
  'bufferBlocks + chunkForChannel': streamed(() => pipe(bufferBlocks(), reply.chunkForChannel(telegram))),
};

export const CHUNKS = forChannels(
  'chunkText',
  (channel) =>
    ({ text }) =>
      reply.chunkText(text, channel),
);

export const DRAFTS = forChannels('toDraftUpdates', (channel) =>
  streamed((clock) => reply.toDraftUpdates(channel, {}, clock)),
);

/** `streamReply` and `deliver`, into an in-memory chat. */
export const MODES = {
  'deliver, draft by edits': delivered(telegram, { mode: 'draft' }),
  'deliver, native draft': delivered(telegram, { mode: 'draft' }, 'draft'),
  'deliver, native stream': delivered(reply.slack, { mode: 'draft' }, 'stream'),
  'deliver, draft by blocks': delivered(telegram, { mode: 'draft', draft: { mode: 'block' } }),
  'deliver, draft with status': delivered(telegram, { mode: 'draft', draft: { status: true } }),
  'deliver, blocks': delivered(telegram, { mode: 'blocks' }),
  'deliver, final': delivered(telegram, { mode: 'final' }),
};
