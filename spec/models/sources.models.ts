import { setTimeout } from 'node:timers/promises';
import { filter, tap } from 'rxjs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { sendReply, telegram } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { COMMON_APIS, OLLAMA_APIS } from './apis.js';
import { CONTEXT } from './model.js';
import { SERVERS, type Server, type Setting } from './servers.js';
import { childrenOf, familyOf, killAll, socketsOf } from './processes.js';

const bytesOf = (character: string) => [...Buffer.from(character)];

const TEXT = { pieces: ['It holds', ' *', '*12', '0**', ' cubes', '.\n\n', 'See `', 'box', '`.'] };
const SPLIT = { pieces: ['Rain', ' in ', ...bytesOf('東'), ...bytesOf('🌧'), ' today.'] };
const THINKS = { pieces: ['<think>', 'A secret', ' plan.', '</think>', 'The answer', ' is 4.'] };
const CALL = ['<tool_call>', '{"name": "weather", ', '"arguments": {"city": ', '"Os', 'lo"}}', '</tool_call>'];
const ENDLESS = { pieces: ['On', ' and', ' on', ' it', ' goes', '.\n\n'], repeats: true };

/** Sends an answer to a chat in memory. */
function answer(source, options = {}) {
  const chat = memoryTransport(telegram);
  const events = [];
  const notes = [];
  const sent = sendReply(source.pipe(tap((event) => events.push(event))), chat, {
    onNote: ({ code }) => notes.push(code),
    ...options,
  });
  const textOf = (type) => events.flatMap((event) => (event.type === type ? event.text : [])).join('');
  return { sent, events, notes, textOf, shown: () => chat.view().messages.map(({ text }) => text), chat };
}

describe.for([
  { name: 'llama.cpp', apis: COMMON_APIS },
  { name: 'Ollama', apis: { ...COMMON_APIS, ...OLLAMA_APIS } },
])('$name', ({ name, apis }) => {
  const ALL = Object.keys(apis);
  // At the limit, llama.cpp's Responses say `completed`, and do not repeat what the limit was.
  const TELL_THE_LIMIT = ALL.filter((api) => name !== 'llama.cpp' || api !== 'Responses');
  const ask = ({ url }: Server, api, question = {}) => apis[api](url, { maxTokens: 100, hasTool: false, ...question });

  /** One server for the tests of a group. */
  function serving(setting: Setting) {
    const server = {} as Server;
    beforeAll(async () => void Object.assign(server, await SERVERS[name](setting)));
    afterAll(() => server.kill?.());
    return server;
  }

  describe('with text', () => {
    const server = serving(TEXT);

    it.for(ALL)('gives it whole through %s', async (api) => {
      const { sent, chat, notes } = answer(ask(server, api));
      expect(await sent).toMatchObject({ markdown: TEXT.pieces.join(''), finish: 'complete' });
      const entities = [{ type: 'bold', offset: 9, length: 3 }, { type: 'code' }];
      expect(chat.view().messages).toMatchObject([{ text: 'It holds 120 cubes.\n\nSee box.', entities }]);
      expect(notes).toEqual([]);
    });

    it.for(TELL_THE_LIMIT)('shows the token limit through %s', async (api) => {
      const { sent, shown } = answer(ask(server, api, { maxTokens: 3 }));
      expect({ ...(await sent), shown: shown() }).toMatchObject({ finish: 'length', shown: ['It holds 12\n\n[…]'] });
    });

    it.for(ALL.filter((api) => !TELL_THE_LIMIT.includes(api)))('hides the token limit in %s', async (api) => {
      const { sent } = answer(ask(server, api, { maxTokens: 3 }));
      expect(await sent).toMatchObject({ markdown: 'It holds **12', finish: 'complete' });
    });

    it('has all its sockets on loopback, also those of the processes that it starts', async () => {
      await answer(ask(server, 'Messages')).sent;
      const sockets = socketsOf(familyOf(server.pid));
      expect(new Set(sockets.map(({ host }) => host))).toEqual(new Set(['127.0.0.1']));
      expect(sockets.map(({ port }) => port)).toContain(Number(new URL(server.url).port));
    });
  });

  describe('with characters that are split over tokens', () => {
    const server = serving(SPLIT);

    it.for(ALL)('gives them whole through %s', async (api) => {
      const { sent, shown } = answer(ask(server, api));
      await sent;
      expect(shown()).toEqual(['Rain in 東🌧 today.']);
    });

    it.for(TELL_THE_LIMIT)('shows no half of one at the token limit through %s', async (api) => {
      const { sent, shown } = answer(ask(server, api, { maxTokens: 7 }));
      await sent;
      expect(shown()).toEqual(['Rain in 東\n\n[…]']);
    });
  });

  describe.for([
    { parses: true, reasoning: 'A secret plan.', text: 'The answer is 4.' },
    { parses: false, reasoning: '', text: THINKS.pieces.join('') },
  ])('with reasoning, when parsing it is $parses', ({ parses, ...fromServer }) => {
    const server = serving({ ...THINKS, parses });

    it.for(ALL)('shows only the answer through %s', async (api) => {
      const { sent, shown, textOf } = answer(ask(server, api));
      expect(await sent).toMatchObject({ markdown: 'The answer is 4.', finish: 'complete' });
      expect(shown()).toEqual(['The answer is 4.']);
      expect({ reasoning: textOf('reasoning_delta'), text: textOf('text_delta') }).toEqual(fromServer);
    });

    it.for(ALL)('fails, and shows nothing, if the token limit comes first through %s', async (api) => {
      const { sent, shown } = answer(ask(server, api, { maxTokens: 3 }));
      await expect(sent).rejects.toMatchObject({ code: 'no-answer' });
      expect(shown()).toEqual([]);
    });
  });

  describe('with a tool call', () => {
    const server = serving({ pieces: ['Let me', ' look.', ...CALL] });

    it.for(ALL.filter((api) => api !== 'generate'))('reports it through %s', async (api) => {
      const { sent, shown, events } = answer(ask(server, api, { hasTool: true }));
      expect(await sent).toMatchObject({ finish: 'complete' });
      expect(shown()).toEqual(['Let me look.']);
      const [start, ...rest] = events.filter(({ type }) => type.startsWith('tool_'));
      expect(start).toMatchObject({ type: 'tool_start', name: 'weather' });
      expect(rest).toEqual([{ type: 'tool_input', id: start.id, input: { city: 'Oslo' } }]);
    });

    it.for(TELL_THE_LIMIT)('shows none of one that the token limit cuts through %s', async (api) => {
      const { sent, shown } = answer(ask(server, api, { hasTool: true, maxTokens: 6 }));
      expect({ ...(await sent), shown: shown() }).toMatchObject({
        finish: 'length',
        shown: [expect.stringMatching(/^Let me look\.(\n\n\[…\])?$/)],
      });
    });

    it.for(ALL)('keeps it out of the chat when the server leaves it in the text through %s', async (api) => {
      const { sent, shown, notes } = answer(ask(server, api));
      await sent;
      expect([shown(), notes]).toEqual([['Let me look.'], ['tool-call-as-text']]);
    });
  });

  /** The model would go on for minutes. The reply reads only its start, so that nothing else stops it as a loop. */
  async function endlessAnswer(server: Server, api, options = {}) {
    const source = ask(server, api, { maxTokens: CONTEXT - 1000 });
    const endless = answer(source.pipe(filter((_, index) => index < 50)), { mode: 'final', ...options });
    await expect.poll(() => endless.events.length, { interval: 5 }).toBe(50);
    return endless;
  }

  describe('with an endless answer', () => {
    const server = serving(ENDLESS);

    it.for(ALL)('stops generating when the reply is stopped through %s', async (api) => {
      const stop = new AbortController();
      onTestFinished(() => stop.abort());
      const { sent, shown } = await endlessAnswer(server, api, { signal: stop.signal });
      // The server takes one request at a time, so it answers the next only once this one has really ended.
      const next = answer(ask(server, 'Chat Completions', { maxTokens: 2 })).sent;
      expect(await Promise.race([next, setTimeout(200, 'waits')])).toBe('waits');
      stop.abort();
      expect(await sent).toMatchObject({ finish: 'stopped', stoppedBy: 'signal' });
      expect(shown()[0]).toMatch(/^On and on it goes\.\n\nOn and/);
      expect(await next).toMatchObject({ markdown: 'On and' });
    });
  });

  // Ollama generates in a process of its own, which is the one that dies when memory runs out.
  describe.for(name === 'Ollama' ? ['server', 'runner'] : ['server'])('when the %s is killed in mid-answer', (who) => {
    it.for(ALL)('delivers the text so far, and fails, through %s', async (api) => {
      const server = await SERVERS[name](ENDLESS);
      onTestFinished(() => server.kill());
      const { sent, shown, textOf } = await endlessAnswer(server, api);
      killAll(who === 'server' ? familyOf(server.pid) : childrenOf(server.pid));
      await expect(sent).rejects.toMatchObject({ name: 'DeliveryError', code: 'source' });
      const words = (text: string) => text.split(/\s+/).filter(Boolean);
      expect(words(shown().join(' '))).toEqual(words(textOf('text_delta')));
    });
  });
});
