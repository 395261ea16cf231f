import { inspect } from 'node:util';
import { MatrixEvent } from 'matrix-js-sdk';
import { concat, ignoreElements, map, of, tap, timer } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { matrixTransport } from '../../../channels/matrix/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { wasThrottled } from '../../fakes/fake.js';
import { clientFor, fakeMatrix, QUESTION, READER, refusal, roomId, TOKEN } from '../../fakes/matrix.js';
import { decryptFile } from '../../fakes/matrixFile.js';

const ROOM = roomId(1);
const SEND = /PUT .*\/send\//;
const FIRST = 'The first sentence is here. ';
const file = (name, mediaType) => ({ type: 'file', file: { name, mediaType, data: new Uint8Array([1, 2]) } });
const pause = (then = () => {}) => timer(20_000).pipe(tap(then), ignoreElements());

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(given = {}) {
  const { fake, room, shown, highlights } = fakeMatrix();
  const client = clientFor(fake.inProcess(20));
  const chat = matrixTransport(client, { roomId: ROOM, replyTo: QUESTION, ...given });
  /** Gives the error, if there is one. */
  async function reply(source, options = {}) {
    const sending = sendReply(source, chat, { budget: createBudget(), ...options }).catch((error) => error);
    await vi.runAllTimersAsync();
    return sending;
  }
  const texts = () => shown(ROOM).map(({ content }) => content.text);
  return { fake, client, reply, texts, room: room(ROOM), shown: () => shown(ROOM), highlights: () => highlights(ROOM) };
}

it('grows one message by edits, which notify nobody', async () => {
  const { reply, shown, fake, highlights } = setUp();
  await reply(concat(of(`@room ${FIRST}`), pause(), of(`**Bye**, ${READER}`)));
  expect(shown()).toMatchObject([{ content: { html: expect.stringContaining('<strong>Bye</strong>') } }]);
  expect(fake.callsTo(SEND).length).toBeGreaterThan(1);
  expect(highlights()).toBe(0);
});

it.for([
  ['its first preview', of(FIRST)],
  ['the edit of a status', of({ type: 'tool_start', id: '1', name: 'search' })],
])('notifies the user of `mention` once, by %s', async ([, start]) => {
  const { reply, texts, highlights } = setUp({ mention: READER });
  await reply(concat(start, pause(), of(FIRST), pause(), of('Bye.')), { draft: { status: true } });
  expect(texts()).toEqual([expect.stringMatching(`^${READER}\nThe first`)]);
  expect(highlights()).toBe(1);
});

it('quotes with the first message, and keeps all in the thread, files too', async () => {
  const { reply, shown } = setUp({ threadId: QUESTION });
  await reply(of('Here.', file('a.png', 'image/png'), file('a.svg', 'image/svg+xml')));
  const inThread = (is_falling_back) => ({ rel_type: 'm.thread', event_id: QUESTION, is_falling_back });
  expect(shown()).toMatchObject([
    { relation: { ...inThread(false), 'm.in_reply_to': { event_id: QUESTION } } },
    { relation: inThread(true), latest: { msgtype: 'm.image' }, file: { bytes: new Uint8Array([1, 2]) } },
    { relation: inThread(true), latest: { msgtype: 'm.file', body: 'a.svg' } },
  ]);
});

it('draws no 429 with a preview and many messages, in a room that it has just joined', async () => {
  const { reply, client, fake, texts } = setUp();
  // A join is counted as this is.
  const joining = client.http.authedRequest('PUT', `/rooms/${ROOM}/send/m.room.message/join`, undefined, {
    msgtype: 'm.text',
    body: 'Joined.',
  });
  await Promise.all([joining, vi.advanceTimersByTimeAsync(100)]);
  const rest = timer(1000).pipe(map(() => `\n\n${FIRST}`.repeat(10)));
  await reply(concat(of(FIRST), rest), { chunk: { textChunkLimit: 30 } });
  expect(texts()).toHaveLength(12);
  expect(fake.calls.filter(wasThrottled)).toEqual([]);
});

it('shows buttons as links', async () => {
  const { reply, shown } = setUp();
  await reply('Here.', { buttons: [{ label: 'Docs', url: 'https://example.com/d' }] });
  expect(shown()[1].content.html).toContain('<a href="https://example.com/d">Docs</a>');
});

it('shows typing until a message comes', async () => {
  const { reply, room } = setUp();
  let wasTyping;
  await reply(
    concat(
      pause(() => (wasTyping = room.typingUntil > Date.now())),
      of('Hi.'),
    ),
  );
  expect([wasTyping, room.typingUntil]).toEqual([true, 0]);
});

it('sends the reply anew when its preview is deleted', async () => {
  const { reply, fake, texts } = setUp();
  fake.inject(SEND, undefined, { kind: 'deletePreview' });
  await reply(concat(of(FIRST), pause(), of('Bye.')));
  expect(texts()).toEqual([`${FIRST}Bye.`]);
});

it('uploads only ciphertext for an encrypted room, with a new key each time', async () => {
  vi.useRealTimers();
  const [uploads, events] = [[], []];
  const client = clientFor(fakeMatrix().fake.inProcess(0));
  const encryptEvent = async (event) => void events.push(event.getContent());
  vi.spyOn(client, 'getCrypto').mockReturnValue({ isEncryptionEnabledInRoom: async () => true, encryptEvent });
  vi.spyOn(client, 'getRoom').mockReturnValue({ hasEncryptionStateEvent: () => true });
  vi.spyOn(client, 'getEventMapper').mockReturnValue((event) => new MatrixEvent(event));
  vi.spyOn(client.http, 'authedRequest').mockImplementation(async (_method, path, _query, body, { headers }) => {
    if (path === '/upload') uploads.push({ body, headers });
    return { content_uri: 'mxc://localhost/a', event_id: '$a' };
  });
  const data = new TextEncoder().encode('top,secret\n'.repeat(5));
  const csv = { type: 'file', file: { name: 'a.csv', mediaType: 'text/csv', data } };
  await sendReply(of(csv, csv), matrixTransport(client, { roomId: ROOM }), { budget: createBudget() });

  expect(events).toMatchObject([{ file: { url: 'mxc://localhost/a' } }, { body: 'a.csv' }]);
  expect(events[0]).not.toHaveProperty('url');
  expect(events[0].file.key.k).not.toBe(events[1].file.key.k);
  expect(uploads[0].headers).toEqual({ 'Content-Type': 'application/octet-stream' });
  expect(uploads.map(({ body }, at) => decryptFile(events[at].file, body))).toEqual([data, data]);
});

describe('in an encrypted room, a client that cannot encrypt', () => {
  it.for(['Hi.', of(file('a.png', 'image/png'))])('sends nothing, and says why', async (source) => {
    const { reply, room, fake } = setUp();
    room.encrypted = true;
    expect((await reply(source)).message).toMatch(/The room is encrypted.*initRustCrypto/);
    expect(fake.callsTo(/\/send\/|\/upload/)).toEqual([]);
  });

  it('stops when encryption is turned on in mid-reply', async () => {
    const { reply, room, fake } = setUp();
    const error = await reply(
      concat(
        of(FIRST),
        pause(() => (room.encrypted = true)),
        of('Secret.'),
      ),
    );
    expect(error.message).toMatch('The room is encrypted');
    expect(JSON.stringify(fake.calls)).not.toContain('Secret');
  });

  it('does not trust what it knew before its sync stopped', async () => {
    const { reply, room, client, texts } = setUp();
    vi.spyOn(client, 'getRoom').mockReturnValue({ hasEncryptionStateEvent: () => false });
    room.encrypted = true;
    await reply('Hi.');
    expect(texts()).toEqual([]);
  });

  it('does not trust an invitation, which shows the room as it once was', async () => {
    const { reply, room, client, texts } = setUp();
    vi.spyOn(client, 'getSyncState').mockReturnValue('SYNCING');
    vi.spyOn(client, 'getRoom').mockReturnValue({
      hasEncryptionStateEvent: () => false,
      getMyMembership: () => 'invite',
    });
    room.encrypted = true;
    await reply('Hi.');
    expect(texts()).toEqual([]);
  });

  it.for([404, 502])('does not take a page with status %i for a no', async (status) => {
    const { reply, fake, texts } = setUp();
    const page = { kind: 'answer', response: { status, body: 'Sorry' } };
    fake.injectAlways(({ method }) => (method === 'GET' ? page : undefined));
    expect(await reply('Hi.')).toBeInstanceOf(Error);
    expect(texts()).toEqual([]);
  });
});

it.for([
  [401, 'M_UNKNOWN_TOKEN', 'access token'],
  [403, 'M_FORBIDDEN', 'has joined'],
  [400, 'M_BAD_JSON', 'M_BAD_JSON'],
])('explains %i %s, and shows no token', async ([status, code, words]) => {
  const { reply, fake } = setUp();
  fake.injectAlways(() => ({ kind: 'answer', response: refusal(status, code, `Not with ${TOKEN}`) }));
  const error = await reply('Hi.');
  expect(error.message).toContain(words);
  expect(inspect(error, { depth: null })).not.toContain(TOKEN);
});

it('waits as long as a 429 asks', async () => {
  const { reply, fake } = setUp();
  fake.inject(SEND, { kind: 'throttle', ms: 12_300 });
  await reply('Hi.', { mode: 'final' });
  const [refused, sent] = fake.callsTo(SEND);
  expect(sent.at - refused.at).toBeCloseTo(12_300, -3);
});

it.for([
  [/upload/, /quota.*file types/],
  [/send/, /power level/],
])('explains a 403 for a file at %s', async ([call, words]) => {
  const { reply, fake } = setUp();
  fake.inject(call, { kind: 'answer', response: refusal(403, 'M_FORBIDDEN') });
  const notes = [];
  await reply(of(file('a.pdf', 'application/pdf')), { onNote: (note) => notes.push(note) });
  expect(notes).toMatchObject([{ code: 'file-not-sent', message: expect.stringMatching(words) }]);
});

it('sends the name of a file that is too large', async () => {
  const { reply, fake } = setUp();
  fake.inject(/upload/, { kind: 'answer', response: refusal(413, 'M_TOO_LARGE') });
  expect((await reply(of(file('a.pdf', 'application/pdf')))).receipts).toMatchObject([{ fileNotSent: true }]);
});

it.for([
  [{ room_id: ROOM }, 'Did you mean roomId?'],
  [{ roomId: '#alias:localhost' }, 'roomId must be'],
  [{ threadId: TOKEN }, 'threadId must be'],
  [{ mention: '@room' }, 'mention must be'],
  [{ rate: { calls: 1, perMs: 1 } }, 'rate.burst must be'],
  [{ extra: { 'm.mentions': { room: true } } }, 'must be left out'],
])('refuses %j', ([given, words]) => {
  expect(() => setUp(given)).toThrow(words);
});
