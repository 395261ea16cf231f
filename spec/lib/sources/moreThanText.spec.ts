import { streamText } from 'ai';
import { streamText as streamText7 } from 'ai7';
import { lastValueFrom, EMPTY, catchError, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { fromAiSdk, fromAnthropic, fromGoogle, fromOpenAI } from '../../../index.js';
import { chat, claude, gemini, params, provider, SILENCE } from './provider.js';
import { leaveInSilence, streamOf, transcript } from './transcript.js';

const streaming = { ...params, stream: true };
const url = 'https://example.com/';
const page = { url, title: 'T' };
const CITED = `[T|${url}]`;
const DOWNLOAD = '!a file that must be downloaded!';
const bytes = btoa('bytes');
const IMAGE = '[image.png image/png bytes]';

describe('fromOpenAI', () => {
  const text = (delta) => ({ type: 'response.output_text.delta', delta });
  const note = (annotation) => ({ type: 'response.output_text.annotation.added', annotation });
  const item = (fields) => ['added', 'done'].map((step) => ({ type: `response.output_item.${step}`, item: fields }));

  it.each([
    [[text('a'), note({ type: 'url_citation', ...page }), text('b')], `a${CITED}b¶∎`],
    [[text('a'), note({ type: 'container_file_citation' }), note({ type: 'file_citation' })], `a${DOWNLOAD}¶∎`],
    [item({ type: 'image_generation_call', id: 'i', result: bytes }), `<image_generation i></i>${IMAGE}∎`],
    [item({ type: 'function_call', call_id: 'x', name: 'f', arguments: '{"q":1}' }), '<f x>{"q":1}∎'],
  ])('reads Responses %#', async (script, events) => {
    const { openai } = await provider([...script, { type: 'response.completed' }]);
    expect(await transcript(fromOpenAI(openai.responses.create(streaming)))).toEqual({ events });
  });

  const piece = (index, json, id?) => ({ tool_calls: [{ index, id, function: { name: id, arguments: json } }] });
  it.each([
    [[{ annotations: [{ url_citation: page }] }, { content: 'a' }], `a¶${CITED}∎`],
    [[{ images: [{ image_url: { url: `data:image/png;base64,${bytes}` } }] }], `${IMAGE}∎`],
    [[piece(0, '[1', 'f'), piece(1, '[2', 'g'), piece(0, ']')], '<f f><g g>[1]∎'],
  ])('reads Chat Completions %#', async (deltas, events) => {
    const { openai } = await provider([...deltas.map((delta) => chat(delta)), chat({}, 'stop')]);
    expect(await transcript(fromOpenAI(openai.chat.completions.create(streaming)))).toEqual({ events });
  });

  it('marks text that a failure broke off', async () => {
    const source = fromOpenAI(streamOf(chat({ content: '**a' }, 'abort')));
    const events = await lastValueFrom(
      source.pipe(
        catchError(() => EMPTY),
        toArray(),
      ),
    );
    expect(events[1]).toEqual({ type: 'text_end', cutShort: true });
  });
});

describe('fromAnthropic', () => {
  const cite = (citation) => ({ type: 'citations_delta', citation });
  const json = (partial_json) => ({ type: 'input_json_delta', partial_json });
  const cited = claude.block(0, { type: 'text', text: '' }, cite(page), cite({ type: 'char_location' }), {
    type: 'text_delta',
    text: 'a',
  });
  const result = {
    type: 'bash_code_execution_tool_result',
    tool_use_id: 's',
    content: { content: [{ file_id: 'f' }] },
  };

  it.each([
    [[...cited, ...claude.text(1, 'b')], `a${CITED}b¶∎`],
    [claude.block(0, { type: 'tool_use', id: 'x', name: 'f', input: {} }, json('{"q"'), json(':1}')), '<f x>{"q":1}∎'],
    [claude.block(0, result), `${DOWNLOAD}∎`],
  ])('reads %#', async (blocks, events) => {
    const { anthropic } = await provider([claude.start, ...blocks, ...claude.stop('end_turn')]);
    expect(await transcript(fromAnthropic(anthropic.messages.create(streaming)))).toEqual({ events });
  });
});

describe('fromGoogle', () => {
  const inlineData = { mimeType: 'image/png', data: bytes };
  const grounded = (text, endIndex) => {
    const groundingMetadata = {
      groundingChunks: [{ web: { uri: url, title: 'T' } }],
      groundingSupports: [{ segment: { endIndex }, groundingChunkIndices: [0] }],
    };
    return { candidates: [{ ...gemini([{ text }]).candidates[0], groundingMetadata }] };
  };

  it.each([
    [[gemini([{ text: 'é' }]), grounded('日本. b', 9)], `é日本.${CITED} b¶∎`],
    [[gemini([{ text: 'é.' }]), grounded(' b', 3)], `é. b¶${CITED}∎`],
    [[gemini([{ inlineData, thought: true }, { text: 'a' }, { inlineData }])], `a¶${IMAGE}∎`],
    [
      [gemini([{ fileData: { fileUri: url } }, { functionCall: { name: 'f', args: { q: 1 } } }])],
      `${DOWNLOAD}<f call_1>{"q":1}∎`,
    ],
  ])('reads %#', async (script, events) => {
    const { google } = await provider([...script, gemini([], 'STOP')]);
    const stream = google.models.generateContentStream({ model: 'test', contents: 'Hi' });
    expect(await transcript(fromGoogle(stream))).toEqual({ events });
  });

  const step = (index, start, ...deltas) => [
    { event_type: 'step.start', index, step: start },
    ...deltas.map((delta) => ({ event_type: 'step.delta', index, delta })),
    { event_type: 'step.stop', index },
  ];
  const say = (...deltas) => step(9, { type: 'model_output' }, { type: 'text', text: 'a' }, ...deltas);
  const end = (status) => ({ event_type: 'interaction.completed', interaction: { id: 'i', status } });
  const interact = ({ google }) =>
    fromGoogle((signal) => google.interactions.create({ model: 'test', input: 'Hi', stream: true }, { signal }));

  it.each([
    [
      [
        ...step(0, { type: 'thought' }, { type: 'thought_summary', content: { type: 'text', text: 'r' } }),
        ...step(1, { type: 'google_search_call', id: 's' }, { type: 'google_search_call', arguments: { q: 1 } }),
        ...step(2, { type: 'google_search_result', call_id: 's' }, { type: 'text', text: 'hidden' }),
        ...say(
          { type: 'text_annotation_delta', annotations: [page] },
          { type: 'image', mime_type: 'image/png', data: bytes },
        ),
        end('completed'),
      ],
      { events: `(r)<google_search s>{"q":1}</s>a¶${IMAGE}${CITED}∎` },
    ],
    [[...say(), end('incomplete')], { events: 'a¶∎length' }],
    [[...say(), end('failed')], { events: 'a¶∎', error: expect.objectContaining({ reason: 'failed' }) }],
    [say(), { events: 'a', error: expect.objectContaining({ reason: 'interrupted' }) }],
  ])('reads Interactions %#', async (script, expected) => {
    expect(await transcript(interact(await provider(script)))).toEqual(expected);
  });

  it('hangs up on an interaction', async () => {
    const server = await provider([...say(), SILENCE]);
    await leaveInSilence(interact(server));
    expect(await server.hungUp).toBe(true);
  });
});

describe('fromAiSdk', () => {
  it.each([
    [streamText, 'stop', '(r)a¶∎'],
    [streamText, 'length', '(r)a¶∎length'],
    [streamText7, 'length', '(r)a¶∎length'],
  ])('reads a UI stream %#', async (stream, reason, events) => {
    const { model } = await provider([chat({ reasoning_content: 'r' }), chat({ content: 'a' }, reason)]);
    const source = fromAiSdk((abortSignal) => stream({ model, prompt: 'Hi', abortSignal }).toUIMessageStream());
    expect(await transcript(source)).toEqual({ events });
  });

  const text = (delta, ...first) => [
    { type: 'text-start' },
    ...first,
    { type: 'text-delta', delta },
    { type: 'text-end' },
  ];
  const call = { toolCallId: 'x', toolName: 'f', input: [1] };
  it.each([
    [
      [...text('a', { type: 'source', ...page }), ...text('b'), { type: 'source-url', ...page }],
      `a${CITED}b${CITED}¶∎`,
    ],
    [[{ type: 'file', file: { mediaType: 'image/png', uint8Array: Buffer.from('bytes') } }], `${IMAGE}∎`],
    [
      [
        { type: 'file', url: `data:image/png;base64,${bytes}` },
        { type: 'file', url },
      ],
      `${IMAGE}${DOWNLOAD}∎`,
    ],
    [
      [
        { type: 'tool-input-available', ...call },
        { type: 'tool-output-available', ...call },
      ],
      '<f x>[1]</x>∎',
    ],
    [
      [
        { type: 'tool-call', ...call },
        { type: 'tool-approval-request', approvalId: 'p', toolCallId: 'x' },
      ],
      '<f x>[1]?f x [1]?∎',
    ],
  ])('reads parts %#', async (parts, events) => {
    expect(await transcript(fromAiSdk(streamOf({ type: 'start' }, ...parts)))).toEqual({ events });
  });

  it.each([
    [[{ type: 'start-step' }, ...text('a')], 'interrupted'],
    [text('a').slice(0, -1), 'interrupted'],
    [[...text('a'), { type: 'error', errorText: 'Busy' }], 'failed'],
  ])('fails on a broken UI stream %#', async (parts, reason) => {
    expect(await transcript(fromAiSdk(streamOf(...parts)))).toMatchObject({ events: 'a', error: { reason } });
  });
});
