// Each source, reading events shaped as its SDK's.
import { lastValueFrom } from 'rxjs';
import type { Observable } from 'rxjs';
import { fromAiSdk, fromAnthropic, fromGoogle, fromOpenAI, fromStream } from 'rxjs-reply';
import type { Job } from './jobs.js';

const reading =
  (source: (stream: AsyncIterable<any>) => Observable<unknown>, eventOf: (text: string) => object, last: object): Job =>
  ({ tokens }) =>
    lastValueFrom(source(events(tokens, eventOf, last)));

async function* events(tokens: readonly string[], eventOf: (text: string) => object, last: object) {
  for (const token of tokens) yield eventOf(token);
  yield last;
}

export const SOURCES = {
  'fromOpenAI, chat': reading(fromOpenAI, (content) => ({ choices: [{ index: 0, delta: { content } }] }), {
    choices: [{ index: 0, finish_reason: 'stop' }],
  }),
  'fromOpenAI, responses': reading(fromOpenAI, (delta) => ({ type: 'response.output_text.delta', delta }), {
    type: 'response.completed',
  }),
  fromAnthropic: reading(
    fromAnthropic,
    (text) => ({ type: 'content_block_delta', delta: { type: 'text_delta', text } }),
    { type: 'message_stop' },
  ),
  fromGoogle: reading(fromGoogle, (text) => ({ candidates: [{ content: { parts: [{ text }] } }] }), {
    candidates: [{ finishReason: 'STOP' }],
  }),
  fromAiSdk: reading(fromAiSdk, (text) => ({ type: 'text-delta', text }), {
    type: 'finish-step',
    finishReason: 'stop',
  }),
  fromStream: reading(
    (stream) => fromStream(stream, ({ text }) => text),
    (text) => ({ text }),
    {},
  ),
};
