import { concat, defer, EMPTY, ignoreElements, timer } from 'rxjs';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { teamsTransport } from '../../../channels/teams/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { streamTokens } from '../../../testing/streamTokens.js';
import { BOT, clientFor, fakeTeams, QUESTION, STREAM_LIFE_MS } from '../../fakes/teams.js';
import { onFakeTimers } from '../../soak/round.js';

const GROUP = { id: '19:group@thread.v2', conversationType: 'groupChat' };
const HALF = 'Rain falls on the **old** bridge, and\nthen it stops. '.repeat(4);
const WHOLE = (HALF + HALF).trim().replaceAll('\n', '  \n');
const half = () => streamTokens(HALF, { tokensPerSecond: 10 });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** `between` is what happens half way through the model's text. */
async function run(options = {}, between = (_platform) => EMPTY, platform = fakeTeams()) {
  const { conversation = { id: 'a:reader', conversationType: 'personal' } } = options;
  const client = clientFor(platform.fake.inProcess(80));
  const chat = teamsTransport(client, { conversation, bot: BOT, replyTo: QUESTION, ...options });
  const read = () => platform.read(conversation.id);
  const source = concat(
    half(),
    defer(() => between({ ...platform, read })),
    half(),
  );
  const sent = await onFakeTimers(sendReply(source, chat, { mode: 'draft', budget: createBudget() }));
  const calls = platform.fake.calls.filter(({ body }) => body.text);
  const steps = calls.map(
    ({ method, body, response }) => `${body.channelData?.streamType ?? method} ${response?.status}`,
  );
  return { sent, shown: read(), steps: [...new Set(steps)] };
}

it('streams in a personal chat, and ends with the whole message and its mention', async () => {
  const { shown, steps } = await run({ mention: { id: '29:reader', name: 'Reader' } });
  expect(steps).toEqual(['streaming 201', 'streaming 202', 'final 202']);
  expect(shown).toMatchObject([{ content: { text: WHOLE }, streaming: false, pings: ['29:reader'] }]);
});

it("gives each chunk the entity of its quote, and keeps the bot's own entities for the end", async () => {
  const platform = fakeTeams();
  await run({ extra: { entities: [{ type: 'own' }] } }, undefined, platform);
  const chunks = platform.fake.calls.filter(({ body }) => body.text);
  expect(chunks.every(({ body }) => body.text.startsWith('<quoted '))).toBe(true);
  const entities = chunks.map(({ body }) => body.entities.map(({ type }) => type).join(' '));
  expect([...new Set(entities)]).toEqual(['quotedReply streaminfo', 'own quotedReply streaminfo']);
});

it.each([
  ['a group', { conversation: GROUP }, ['POST 201', 'PUT 200']],
  ['a message that answers none', { replyTo: undefined }, ['POST 201', 'PUT 200']],
  ['a chat that refuses a stream', { conversation: GROUP, native: true }, ['streaming 403', 'POST 201', 'PUT 200']],
])('edits for %s', async (_where, options, expected) => {
  const { shown, steps } = await run(options);
  expect(steps).toEqual(expected);
  expect(shown).toMatchObject([{ content: { text: WHOLE } }]);
});

it('streams in a group that allows it, when asked to', async () => {
  const { steps } = await run({ conversation: GROUP, native: true }, undefined, fakeTeams({ groupsStream: true }));
  expect(steps.at(-1)).toBe('final 202');
});

it('goes on by edits of the same message when the stream runs out of time', async () => {
  const { shown, steps } = await run({}, () => timer(STREAM_LIFE_MS).pipe(ignoreElements()));
  expect(steps).toContain('streaming 403');
  expect(steps.at(-1)).toBe('PUT 200');
  expect(shown).toMatchObject([{ content: { text: WHOLE }, streaming: false }]);
});

it('edits at once when a stream that has run out of time answers 429', async () => {
  const platform = fakeTeams({ throttlesExpired: true });
  const { shown, steps } = await run({}, () => timer(STREAM_LIFE_MS).pipe(ignoreElements()), platform);
  expect(platform.fake.calls.filter(({ response }) => response.status === 429).length).toBeLessThanOrEqual(2);
  expect(steps.at(-1)).toBe('PUT 200');
  expect(shown).toMatchObject([{ content: { text: WHOLE }, streaming: false }]);
});

it('stops the model when the reader presses stop', async () => {
  const { sent, shown } = await run({}, ({ pressStop, read }) => (pressStop(read()[0].id), EMPTY));
  expect(sent.stopped).toBe(true);
  expect(sent.markdown.length).toBeLessThan(HALF.length * 1.5);
  expect(shown).toHaveLength(1);
  expect(sent.seen.trim().replaceAll('\n', '  \n')).toBe(shown[0].content.text.trim());
});
