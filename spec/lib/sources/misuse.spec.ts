import { describe, expect, it } from 'vitest';
import { fromAiSdk } from '../../../lib/sources/fromAiSdk.js';
import { fromAnthropic } from '../../../lib/sources/fromAnthropic.js';
import { fromGoogle } from '../../../lib/sources/fromGoogle.js';
import { fromOpenAI } from '../../../lib/sources/fromOpenAI.js';
import { chat, claude, gemini, json, params, provider, SILENCE } from './provider.js';
import { streamOf, transcript } from './transcript.js';

const messageOf = async (source) => (await transcript(source)).error.message;
const streaming = { ...params, stream: true };
const answer = [chat({ content: 'a' }, 'stop')];
const sources = [
  { name: 'fromOpenAI', from: fromOpenAI, chunk: answer[0] },
  { name: 'fromAnthropic', from: fromAnthropic, chunk: claude.start },
  { name: 'fromGoogle', from: fromGoogle, chunk: gemini([]) },
  { name: 'fromAiSdk', from: fromAiSdk, chunk: { type: 'start' } },
];

describe.each(sources)('$name', ({ name, from }) => {
  it.each([{ text: 'A whole response' }, 'text', undefined])('asks for a stream in place of %j', async (value) => {
    expect(await messageOf(from(Promise.resolve(value)))).toMatch(new RegExp(`^${name} needs a stream.*stream: true`));
  });

  it.each(sources.filter((other) => other.name !== name))(
    'points to $name for its stream',
    async ({ name: other, chunk }) => {
      expect(await messageOf(from(streamOf(chunk)))).toBe(`${name} got another SDK's stream. Use ${other} for it.`);
    },
  );

  it.each([new Uint8Array(1), { token: 'a' }])('points to fromStream for %j', async (chunk) => {
    expect(await messageOf(from(streamOf(chunk)))).toContain('use fromStream(open, pick)');
  });
});

describe('a stream of the real SDK', () => {
  it('is hung up on when it is the wrong kind', async () => {
    const { openai, hungUp } = await provider([...answer, SILENCE]);
    expect(await messageOf(fromAnthropic(openai.chat.completions.create(streaming)))).toContain('Use fromOpenAI');
    expect(await hungUp).toBe(true);
  });

  it('fails if the server did not stream', async () => {
    const { openai } = await provider(json(200, { choices: [] }));
    expect(await messageOf(fromOpenAI(openai.chat.completions.create(streaming)))).toContain('the server streams');
  });

  it('refuses a second subscriber, and leaves the first alone', async () => {
    const { openai } = await provider(answer);
    const source = fromOpenAI(openai.chat.completions.create(streaming));
    const [first, second] = await Promise.all([transcript(source), messageOf(source)]);
    expect([first, second]).toEqual([{ events: 'a¶∎' }, expect.stringMatching(/Pass \(signal\) =>.*share\(\)/)]);
  });

  it('fails, and does not hang, if a helper has ended', async () => {
    const { openai } = await provider(answer);
    const stream = openai.chat.completions.stream(params);
    await stream.done();
    expect(await messageOf(fromOpenAI(stream))).toContain('is over');
  });
});
