import { concat, concatMap, firstValueFrom, from, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { apiError, MOST_FILE_BYTES, QUESTION_ID } from '../../fakes/discord.js';
import { botOnFakeTime, botOverHttp, CHANNEL, finish, messages, TOKEN } from './bot.js';

const USER = '400000000000000001';
const FILE = { name: 'größe 1.png', mediaType: 'image/png', data: Uint8Array.of(9, 0, 255, 13, 10, 9).subarray(1, 5) };
const BUTTONS = [
  { label: 'Docs', url: 'https://example.com' },
  ...'abcdef'.split('').map((data) => ({ label: '👍', data })),
];

const run = (call): Promise<any> => firstValueFrom(from(call));
const sending = (nonce, more = {}) => ({ reply: false, nonce, ...more });

describe.each([
  ['channel', CHANNEL],
  ['interaction', TOKEN],
])('in a Discord %s', (kind, key) => {
  async function setUp(options = {}) {
    const bot = await botOverHttp();
    return { ...bot, transport: bot[kind](options) };
  }

  it('uploads files, first and later, as they are', async () => {
    const { transport, shown } = await setUp();
    await run(transport.upload(FILE, sending('1', { reply: true })));
    await run(transport.upload(FILE, sending('2')));
    const file = { name: FILE.name, type: 'image/png', bytes: Uint8Array.of(0, 255, 13, 10) };
    expect(shown(key).map((message) => message.file)).toEqual([file, file]);
    expect(shown(key)[0].quotes).toBe(kind === 'channel' ? QUESTION_ID : undefined);
  });

  it('shows a first file once when its answer is lost', async () => {
    const { transport, shown, fake } = await setUp();
    fake.inject(/./, { kind: 'dropAfter' });
    await expect(run(transport.upload(FILE, sending('1')))).rejects.toThrow(/./);
    await run(transport.upload(FILE, sending('1')));
    expect(shown(key)).toHaveLength(1);
  });

  it('takes a file that is too large for a bad file', async () => {
    const { transport } = await setUp();
    const large = { ...FILE, data: new Uint8Array(MOST_FILE_BYTES + 1) };
    const error = await run(transport.upload(large, sending('1'))).catch((thrown) => thrown);
    expect(transport.classify(error, 'upload')).toMatchObject({
      kind: 'badFile',
      reason: expect.stringMatching(/larger/),
    });
  });

  it('blames a missing permission on the file only in an upload', async () => {
    const { transport, chatAt } = await setUp();
    chatAt(key).refusal = apiError(403, 50013, 'Missing Permissions');
    const error = await run(transport.upload(FILE, sending('1'))).catch((thrown) => thrown);
    expect(['upload', 'send'].map((call) => transport.classify(error, call).kind)).toEqual(['badFile', 'fatal']);
  });

  it('counts files with sends, and buttons with edits', async () => {
    const { transport } = await setUp();
    expect(transport.rates('upload')[0]).toBe(transport.rates('send')[0]);
    expect(transport.rates('buttons')[0]).toBe(transport.rates('edit')[0]);
  });

  it('sends buttons, and adds them to a message', async () => {
    const { transport, shown } = await setUp();
    await run(transport.send({ text: 'One' }, sending('1', { buttons: BUTTONS })));
    const { id } = await run(transport.send({ text: 'Two' }, sending('2')));
    await run(transport.buttons.add(id, { text: 'Two' }, BUTTONS));
    expect(shown(key)).toMatchObject(['One', 'Two'].map((text) => ({ content: { text }, buttons: BUTTONS })));
  });

  it.each([undefined, { parse: [], replied_user: true }])('notifies one user in one message (%j)', async (allowed) => {
    const { transport, shown } = await setUp({ mention: USER, extra: { allowed_mentions: allowed } });
    const first = transport.mention.add({ text: '# Hi `<@5>`' });
    const { id } = await run(transport.send(first, sending('1')));
    await run(transport.editing.edit(id, first));
    await run(transport.send({ text: `\`<@${USER}>\`` }, sending('2')));
    expect(shown(key)).toMatchObject([
      { content: { text: `<@${USER}>\n# Hi \`<@5>\`` }, mentions: [USER], pinged: false },
      { mentions: [], pinged: false },
    ]);
  });

  it('lists no user where the bot allows all of them', async () => {
    const { transport, shown } = await setUp({ mention: USER, extra: { allowed_mentions: { parse: ['users'] } } });
    await run(transport.send(transport.mention.add({ text: 'Hi' }), sending('1')));
    expect(shown(key)[0].pinged).toBe(true);
  });

  it('refuses a mention that is no id', () => expect(setUp({ mention: '@everyone' })).rejects.toThrow(/^mention must/));
});

describe("Discord's limits on buttons", () => {
  const many = (length) => Array.from({ length }, (_, n) => ({ label: '😀'.repeat(80), data: `${n}`.padEnd(100) }));

  it('allow all that Discord takes', async () => {
    const bot = await botOverHttp();
    bot.channel().buttons.check(many(25));
    await run(bot.channel().send({ text: 'Hi' }, sending('1', { buttons: many(25) })));
    expect(bot.shown(CHANNEL)[0].buttons).toEqual(many(25));
  });

  it.each([
    [/^buttons.length must be at most 25/, many(26)],
    [/^buttons.length must be at most 20/, many(21), { components: [{}] }],
    [/^buttons\[0].label/, [{ label: 'x'.repeat(81), data: 'a' }]],
    [/^buttons\[0].label/, [{ label: ' ', data: 'a' }]],
    [/^buttons\[0].data/, [{ label: 'x', data: 'a'.repeat(101) }]],
    [/^buttons\[1].data must be unlike/, [...many(1), ...many(1)]],
    [/^buttons\[0].url/, [{ label: 'x', url: 'example.com' }]],
    [/^buttons\[0].url/, [{ label: 'x', url: 'https://example.com/'.padEnd(513, 'a') }]],
  ])('say %s', async (message, buttons, extra?) => {
    const { channel } = await botOverHttp();
    expect(() => channel({ extra }).buttons.check(buttons)).toThrow(message);
  });
});

describe("an interaction's cap", () => {
  it.each([
    [['0'], undefined, undefined],
    [['0', '1'], undefined, undefined],
    [['1'], 6, 5],
  ])('with the installs %j is %s, and %s after a deletion', async (installs, most, later) => {
    const bot = await botOverHttp();
    bot.chatAt(TOKEN, { installs });
    const transport = bot.interaction();
    const { id } = await run(transport.send({ text: 'Hi' }, sending('1')));
    expect(transport.maxMessages).toBe(most);
    await run(transport.editing.remove(id));
    expect(transport.maxMessages).toBe(later);
  });

  it.each([
    [['0'], 9, undefined],
    [['1'], 6, expect.stringMatching(/Part 5[^]*Part 8/)],
  ])('with the installs %j leaves %i of 9 messages, and loses none', async (installs, shown, rest) => {
    const bot = botOnFakeTime();
    bot.chatAt(TOKEN, { installs });
    await finish(bot.send(messages(...Array.from({ length: 9 }, (_, n) => `Part ${n}`)), bot.interaction()));
    const { file } = bot.shown(TOKEN).at(-1);
    expect(bot.shown(TOKEN)).toHaveLength(shown);
    expect(file && new TextDecoder().decode(file.bytes)).toEqual(rest);
  });

  it('counts a message that was taken back only once', async () => {
    const bot = botOnFakeTime();
    bot.chatAt(TOKEN, { installs: ['1'] });
    const thoughts = messages('a', 'b', 'c').map((thought) => ({ ...thought, origin: { openParts: [1] } }));
    const rest = [{ type: 'reset', text: '', voids: 1 }, ...messages('One', 'Two')];
    await finish(bot.send(concat(thoughts, timer(60_000).pipe(concatMap(() => rest))), bot.interaction()));
    expect(bot.texts(TOKEN)).toEqual(['One', 'Two']);
  });
});
