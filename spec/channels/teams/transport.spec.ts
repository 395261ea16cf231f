import { inspect } from 'node:util';
import { firstValueFrom, from, of } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { teamsTransport } from '../../../channels/teams/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { BOT, clientFor, fakeTeams, QUESTION, refusal, TOKEN } from '../../fakes/teams.js';

const GROUP = '19:group@thread.v2';
const ADDRESS = { conversation: { id: GROUP }, bot: BOT, replyTo: QUESTION };
const READER = { id: '29:reader', name: 'R&D' };
const isMessage = ({ body }) => body.type === 'message';

async function setUp(options = {}, token = () => TOKEN) {
  const platform = fakeTeams();
  const wire = await platform.fake.listen();
  onTestFinished(() => wire.close());
  const client = clientFor(wire, token);
  const chat = teamsTransport(client, { ...ADDRESS, ...options });
  const notes = [];
  const reply = (source, more = {}) =>
    sendReply(source, chat, { mode: 'final', budget: createBudget(), onNote: (note) => notes.push(note), ...more });
  const send = () => from(chat.send({ text: 'Hi' }, { reply: false, nonce: 'n' }));
  const failure = () => firstValueFrom(send()).catch((error) => error);
  return { ...platform, client, chat, notes, reply, send, failure };
}

const file = (name, mediaType, text) => ({
  type: 'file',
  file: { name, mediaType, data: new TextEncoder().encode(text) },
});

describe('over HTTP', () => {
  it('quotes and mentions once, with the extra fields on every message', async () => {
    const label = { type: 'https://schema.org/Message', additionalType: ['AIGeneratedContent'] };
    const { reply, read, fake } = await setUp({ mention: READER, extra: { entities: [label] } });
    await reply(`${'one '.repeat(30)}\n\n<at>R&D ${'two '.repeat(30)}`, {
      chunk: { textChunkLimit: 200 },
      replyToMode: 'first',
    });
    expect(read(GROUP)).toMatchObject([
      { quotes: QUESTION, pings: [READER.id] },
      { quotes: undefined, pings: [] },
    ]);
    for (const { body } of fake.callsTo(isMessage)) expect(body.entities).toContainEqual(label);
  });

  it('keeps the quote through an edit', async () => {
    const { chat, read } = await setUp();
    const { id } = await firstValueFrom(chat.send({ text: 'a' }, { reply: true, nonce: 'n' }));
    await firstValueFrom(chat.editing.edit(id, { text: 'ab' }, { nonce: 'm' }));
    expect(read(GROUP)).toMatchObject([{ content: { text: 'ab' }, quotes: QUESTION }]);
  });

  it('replies in the thread that is named', async () => {
    const { reply, read, chat } = await setUp({ conversation: { id: '19:c@thread.tacv2;messageid=1' }, threadId: '2' });
    await reply('Hi');
    expect(read('19:c@thread.tacv2;messageid=2')).toHaveLength(1);
    expect(chat.conversation).toBe('teams:28:bot:19:c@thread.tacv2;messageid=2');
  });

  it('names a text file that is not UTF-8, and does not show it garbled', async () => {
    const { reply } = await setUp();
    const latin1 = { name: 'a.csv', mediaType: 'text/csv', data: Buffer.from('café', 'latin1') };
    expect((await reply(of({ type: 'file', file: latin1 }))).receipts).toMatchObject([{ fileNotSent: true }]);
  });

  it('sends a picture, text as code, the name of any other file, and buttons on a card', async () => {
    const { reply, read, notes } = await setUp();
    const buttons = [
      { label: 'More', data: 'more' },
      { label: 'Docs', url: 'https://example.com/' },
    ];
    const files = [
      file('a.png', 'image/png', 'é'),
      file('b.csv', 'text/csv', '<at>\n```\n'),
      file('c.pdf', 'application/pdf', 'x'),
    ];
    await reply(of(...files), { buttons });
    expect(read(GROUP)).toMatchObject([
      { file: { name: 'a.png', bytes: files[0].file.data } },
      { content: { text: '`b.csv`\n\n````\n<at>\n```\n````' } },
      { content: { text: 'c.pdf' } },
      { buttons },
    ]);
    expect(notes.map(({ code }) => code)).toEqual(['file-not-sent']);
  });

  it.each(['Image/PNG', 'image/png; name=a.png'])('sends a file of the type %s as a picture', async (mediaType) => {
    const { reply, read } = await setUp();
    const picture = file('a.png', mediaType, 'é');
    await reply(of(picture));
    expect(read(GROUP)).toMatchObject([{ file: { name: 'a.png', bytes: picture.file.data } }]);
  });

  it.each([
    [refusal(403, 'ContentStreamNotAllowed', 'Content stream was cancelled by user.'), 'stopped'],
    [refusal(403, 'ContentStreamNotAllowed', 'Message size too large'), 'tooLong'],
    [refusal(403, 'BotNotInConversationRoster'), 'fatal'],
    [refusal(404, 'ActivityNotFoundInConversation'), 'gone'],
    [refusal(404, 'ConversationNotFound'), 'fatal'],
    [refusal(412, 'PreconditionFailed'), 'retry'],
    [refusal(413, 'MessageSizeTooBig'), 'tooLong'],
    [refusal(429, 'Throttled'), 'wait'],
    [refusal(400, TOKEN, TOKEN), 'fatal'],
    [{ status: 502, body: `<html>${TOKEN}</html>` }, 'unsure'],
    [{ status: 202, body: {} }, 'unsure'],
  ])('classifies %j as %s', async (response, kind) => {
    const { fake, chat, failure } = await setUp();
    fake.inject(isMessage, { kind: 'answer', response });
    const error = await failure();
    expect(chat.classify(error, 'send').kind).toBe(kind);
    expect(inspect([error, chat.classify(error, 'send')], { depth: null })).not.toContain(TOKEN);
  });

  it.each([false, true])('lets no error of axios out when a connection drops (interceptor: %s)', async (intercepts) => {
    const { fake, chat, client, failure } = await setUp();
    if (intercepts) client.http.use({ response: ({ res }) => res });
    fake.inject(isMessage, { kind: 'dropAfter' });
    const error = await failure();
    expect(chat.classify(error, 'send')).toEqual({ kind: 'unsure', reason: expect.stringContaining('ECONNRESET') });
    expect(inspect(error, { depth: null })).not.toContain(TOKEN);
  });

  it('knows that nothing was sent when there is no token', async () => {
    const { chat, failure } = await setUp({}, () => Promise.reject(new Error(TOKEN)));
    const error = await failure();
    expect(chat.classify(error, 'send')).toEqual({ kind: 'retry', reason: expect.stringContaining('credentials') });
    expect(inspect(error, { depth: null })).not.toContain(TOKEN);
  });

  it('aborts a call that is left', async () => {
    const { fake, client, send } = await setUp();
    let signal;
    client.http.use({ request: ({ config }) => (({ signal } = config), config) });
    fake.inject(isMessage, { kind: 'hang' });
    const subscription = send().subscribe();
    await vi.waitFor(() => expect(fake.calls).toHaveLength(1));
    subscription.unsubscribe();
    expect(signal.aborted).toBe(true);
  });
});

describe('options', () => {
  const client = clientFor(fakeTeams().fake.inProcess());

  it.each([
    [{ replyToId: '1' }, /replyToId.*replyTo/],
    [{ conversation: GROUP }, /conversation\.id/],
    [{ conversation: { id: 'a:b/c' } }, /conversation\.id/],
    [{ bot: undefined }, /bot\.id/],
    [{ replyTo: '1"/>' }, /replyTo/],
    [{ threadId: 5 }, /threadId/],
    [{ mention: { id: '29:a' } }, /mention\.name/],
    [{ native: true, replyTo: undefined }, /replyTo/],
    [{ extra: { text: 'a' } }, /extra\.text/],
  ])('refuses %j', (options, message) => {
    expect(() => teamsTransport(client, { ...ADDRESS, ...options })).toThrow(message);
  });

  it('refuses a token for a client, and too many buttons', () => {
    expect(() => teamsTransport(TOKEN, ADDRESS)).toThrow(/^client must be/);
    const buttons = Array.from({ length: 7 }, () => ({ label: 'a', data: 'a' }));
    expect(() => teamsTransport(client, ADDRESS).buttons.check(buttons)).toThrow(/at most 6/);
  });
});
