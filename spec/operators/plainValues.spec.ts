// The stock test of every operator: a user's operator that copies the values on either side of it changes nothing.
import { readdirSync } from 'node:fs';
import { concat, concatMap, defer, delay, EMPTY, from, NEVER, of, tap, throwError, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import * as root from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { HARMLESS } from '../support/copies.js';
import { events } from '../support/marbles.js';

const library = { ...root };
const { telegram } = library;
const small = { textChunkLimit: 150 };
const sizes = { minChars: 10, maxChars: 60 };

const yes = [{ label: 'Yes', data: 'yes' }];
const ask = ({ name }) => ({ text: `Run ${name}?`, buttons: yes });

const WORKING = ['Let me look.', events.s, events.f];
const LONG = [
  'See [the first report](https://example.com/1) for **all of the figures that were given in May and June**.\n\n',
  '1. One step\n   - with a detail that goes on for a good while\n   - and one more that does the same\n',
  '1. Two steps\n\n   ```yaml\n   first:\n     nested: one value here\n     other: another value\n   last: end\n   ```\n\n',
  'Then [the second](https://example.com/2).',
  { type: 'source', url: 'https://example.com/3' },
  '\n\n',
];
const SCRIPTS = {
  'a whole reply': { inputs: [...WORKING, ...LONG, '![dot](data:image/png;base64,AAAA) Done.'] },
  'a pause': {
    inputs: [
      'Hm.',
      { type: 'text_end', commentary: true },
      'Pick.',
      { type: 'buttons', buttons: yes },
      events.s,
      { type: 'approval', id: '1', name: 'search' },
    ],
  },
  'a silent reply': { inputs: ['<think>Plan</think>', 'NO_REPLY'] },
  'a stop': { inputs: [...WORKING, ...LONG, 'Done. <think>The secret'], ending: 'stop' },
  'an error': { inputs: [...LONG, 'See [the third](https://exa'], ending: 'error' },
  'a reset': { inputs: ['Kept.', events.t, ...LONG, events.v, 'Instead.'] },
  'the token limit': {
    inputs: [...LONG, 'See [the third](https://exa', events.t, { type: 'message_end', finish: 'length' }],
  },
};

/** Each pipe lists its operators by name, with their arguments. */
const PIPES = {
  blocks: ({ signal, chat, options, clock }) => [
    ['retryReply', 0],
    ['failOnStall', 9000, clock],
    ['wrapUp', signal],
    ['awaitFinish', clock],
    ['hideReasoning'],
    ['dropControlTokens'],
    ['extractImages'],
    ['stopLoops'],
    ['limitReply'],
    ['dropSilentReply'],
    ['requireAnswer'],
    ['replaceText', 'step', 'stair'],
    ['citeSources'],
    ['askApproval', ask],
    ['mapLabels', String],
    ['bufferBlocks', sizes],
    ['mapBlocks', String],
    ['coalesceBlocks', { minChars: 0, maxChars: 130, idleMs: 25 }, clock],
    ['chunkForChannel', telegram, small],
    ['humanDelay', { minMs: 100, maxMs: 100 }, clock],
    ['deliver', chat, options, clock],
  ],
  drafts: ({ signal, chat, options, clock }) => [
    ['wrapUp', signal],
    ['hideReasoning'],
    ['toReplyEvents'],
    ['askApproval', ask],
    ['mapText', String, { minChars: 0 }],
    ['attach', { image: () => undefined, code: { js: () => undefined } }, clock],
    ['codeToFiles', telegram, { textChunkLimit: 40 }],
    ['toDraftUpdates', telegram, { ...small, throttleMs: 15, status: true }, clock],
    ['deliver', chat, options, clock],
  ],
  'the final answer': ({ signal, chat, options, clock }) => [
    ['hideReasoning'],
    ['dropSilentReply'],
    ['finalAnswerOnly'],
    ['streamReply', chat, { ...options, chunk: small, signal }, clock],
    ['deliver', chat, { ...options, maxMessages: 2 }, clock],
  ],
  'one step': ({ signal, chat, options, clock }) => [
    ['finalAnswerOnly'],
    ['sendTo', chat, { ...options, chunk: small, signal }, clock],
  ],
};

/** All that a reader and a bot can tell of one reply, with `own` on both sides of the operator named `beside`. */
function play(pipeName, { inputs, ending }, beside?, own?) {
  const [clock, stop] = [new VirtualTimeScheduler(), new AbortController()];
  const fail = ({ content }) => (content?.text.length > 110 ? { kind: 'tooLong' } : undefined);
  const chat = { ...memoryTransport(telegram, { fail }, clock), conversation: 'chat' };
  const outcome = { views: [], told: [], values: [], error: undefined };
  chat.views.subscribe((view) => outcome.views.push([clock.now(), view]));
  const options = { replyId: 'one', onEvent: (event) => outcome.told.push(event) };
  const endings = { stop: defer(() => (stop.abort(), NEVER)), error: throwError(() => new Error('Dropped')) };
  const model = from(inputs).pipe(
    concatMap((input) => (input.type === 'message_end' ? of(input) : of(input).pipe(delay(10, clock)))),
  );
  PIPES[pipeName]({ signal: stop.signal, chat, options, clock })
    .flatMap(([name, ...args]) => (name === beside ? [own, library[name](...args), own] : library[name](...args)))
    .reduce((source, operator) => operator(source), concat(model, endings[ending] ?? EMPTY))
    .pipe(tap({ next: (value) => outcome.values.push(value), error: (error) => (outcome.error = String(error)) }))
    .subscribe({ error: () => {} });
  clock.flush();
  // A file's bytes are the only part that JSON changes.
  return JSON.parse(JSON.stringify(outcome, (key, value) => (key === 'data' ? undefined : value)));
}

const namesIn = (pipeName) => PIPES[pipeName]({}).map(([name]) => name);

describe.for(Object.keys(PIPES))('in a pipe for %s', (pipeName) => {
  describe.for(namesIn(pipeName))('beside %s', (name) => {
    it.for(Object.keys(SCRIPTS))('a copy changes nothing of %s', (script) => {
      const expected = play(pipeName, SCRIPTS[script]);
      expect(expected.told.at(-1).type).toBe('settled');
      for (const [kind, own] of Object.entries(HARMLESS)) {
        expect(play(pipeName, SCRIPTS[script], name, own), kind).toEqual(expected);
      }
    });
  });
});

it('tries every operator', () => {
  const operators = readdirSync(new URL('../../operators', import.meta.url)).map((file) => file.replace('.ts', ''));
  const tried = Object.keys(PIPES).flatMap(namesIn);
  expect(operators.filter((name) => !tried.includes(name))).toEqual(['replyStages', 'sendReply']);
});
