import { firstValueFrom, from, interval, zip } from 'rxjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { slackTransport } from '../../../channels/slack/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { clientFor, fakeSlack, RECIPIENT, refusal, THREAD, TOKEN } from '../../fakes/slack.js';

const SEND = { reply: false, nonce: 'n' };
const FILE = { name: 'größe.csv', mediaType: 'text/csv', data: Uint8Array.of(9, 0, 255, 13, 10, 9).subarray(1, 5) };
const BUTTONS = [
  { label: 'Again', data: 'again' },
  { label: 'Docs', url: 'https://example.com' },
];
const COMPLETE = /completeUpload/;

async function run(call): Promise<any> {
  const [result] = await Promise.all([firstValueFrom(from(call)), vi.runAllTimersAsync()]);
  return result;
}

function setUp(options = {}) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const slack = fakeSlack();
  const transport = slackTransport(clientFor(slack.fake.inProcess()), { channel: 'C01', threadTs: THREAD, ...options });
  const upload = () => run(transport.upload(FILE, SEND)).catch((error) => transport.classify(error, 'upload'));
  return { ...slack, transport, upload, texts: () => slack.read('C01').map(({ text }) => text) };
}

describe('a file', () => {
  it('arrives as it is over HTTP, and its address gets no token', async () => {
    const { fake, read } = fakeSlack();
    const wire = await fake.listen();
    onTestFinished(() => wire.close());
    const transport = slackTransport(clientFor(wire), { channel: 'C01', threadTs: THREAD });
    expect(await firstValueFrom(from(transport.upload(FILE, SEND)))).toEqual({ id: 'F00' });
    expect(read('C01')).toMatchObject([
      { threadTs: THREAD, file: { name: FILE.name, bytes: Uint8Array.of(0, 255, 13, 10) } },
    ]);
    expect(fake.callsTo(/\/upload\//).map((call) => JSON.stringify(call).includes(TOKEN))).toEqual([false]);
  });

  it.each([true, false])('is not overtaken by text (files:read: %s)', async (canRead) => {
    const { transport, upload, texts, scopes } = setUp();
    if (!canRead) scopes.delete('files:read');
    await upload();
    await run(transport.send({ text: 'After' }, SEND));
    expect(texts()).toEqual([FILE.name, 'After']);
  });

  it('is not waited for without end', async () => {
    const { upload, fake } = setUp();
    const unshared = { kind: 'answer', response: { body: { ok: true, file: { shares: {} } } } } as const;
    fake.injectAlways(({ path }) => (path === '/files.info' ? unshared : undefined));
    const start = Date.now();
    expect(await upload()).toEqual({ id: 'F00' });
    expect(Date.now() - start).toBe(8000);
  });

  it("reaches a user's id", async () => {
    const { upload, read } = setUp({ channel: 'U01' });
    await upload();
    expect(read('D01')).toHaveLength(1);
  });

  it.each([
    [/getUploadURL/, { kind: 'dropAfter' }, 'retry', 1],
    [/\/upload\//, { kind: 'dropAfter' }, 'retry', 2],
    [COMPLETE, { kind: 'throttle', ms: 1000 }, 'wait', 1],
    [COMPLETE, { kind: 'dropBefore' }, 'unsure', 2],
    [COMPLETE, { kind: 'dropAfter' }, 'unsure', 1],
  ] as const)('shows once after %s meets %j', async (step, fault, kind, transfers) => {
    const { upload, fake, texts } = setUp();
    fake.inject(step, fault);
    expect(await upload()).toMatchObject({ kind });
    await upload();
    expect(texts()).toEqual([FILE.name]);
    expect(fake.callsTo(/\/upload\//)).toHaveLength(transfers);
  });

  it.each([
    ['missing_scope', /files:write/],
    ['file_upload_size_restricted', /larger/],
  ])('is a bad file on %s', async (error, reason) => {
    const { upload, fake } = setUp();
    fake.inject(/getUploadURL/, { kind: 'answer', response: refusal(error) });
    expect(await upload()).toEqual({ kind: 'badFile', reason: expect.stringMatching(reason) });
  });
});

describe('buttons', () => {
  it.each([{}, { plain: true as const }])('go with a post (%j)', async (options) => {
    const { transport, read } = setUp();
    await run(transport.send({ text: '**Hi**' }, { ...SEND, ...options, buttons: BUTTONS }));
    expect(read('C01')).toMatchObject([{ text: '**Hi**', markdown: !options.plain, buttons: BUTTONS }]);
  });

  it('are added after a long stream', async () => {
    const { transport, read } = setUp({ native: RECIPIENT });
    const content = { text: '字'.repeat(3000) };
    const { id } = await run(transport.stream.start(content.text, content, SEND));
    await run(transport.stream.stop(id));
    await run(transport.buttons.add(id, content, BUTTONS));
    expect(read('C01')).toMatchObject([{ content, buttons: BUTTONS }]);
  });

  it('need a block', () => {
    const { buttons } = setUp().transport;
    expect([49, 50].map((n) => buttons.fit({ text: '# A\n\n'.repeat(n) }))).toEqual([true, false]);
  });

  it.each([
    [/^buttons.length/, Array(26).fill(BUTTONS[0])],
    [/^buttons\[0].label/, [{ label: 'x'.repeat(76), data: 'a' }]],
    [/^buttons\[0].data/, [{ label: 'x', data: 'a'.repeat(2001) }]],
    [/^buttons\[2].url/, [...BUTTONS, { label: 'x', url: 'example.com' }]],
  ])('are checked: %s', (message, buttons) => expect(() => setUp().transport.buttons.check(buttons)).toThrow(message));
});

describe('a mention', () => {
  it('alone stays live in plain text', async () => {
    const { transport, texts } = setUp({ mention: 'U07' });
    await run(transport.send(transport.mention.add({ text: '`<@U07>`' }), { ...SEND, plain: true }));
    expect(texts()).toEqual(['<@U07>\n\n`&lt;@U07&gt;`']);
  });

  it('must be a user', () => expect(() => setUp({ mention: '!channel' })).toThrow(/^mention must/));
});

describe('task cards', () => {
  const tool = (id, done = false) => ({ id, name: `find ${id}`, done });

  it('start a stream, which text goes on in, and are all closed at its stop', async () => {
    const { transport, read, fake } = setUp({ native: RECIPIENT });
    const { stream } = transport;
    const statuses = () => Object.values(read('C01')[0].tasks).map(({ status }) => status);
    const { id } = await run(stream.tools(undefined, [tool('a'), tool('b')], SEND));
    await run(stream.tools(id, [tool('a', true)], SEND));
    await run(stream.append(id, 'Hi', { text: 'Hi' }));
    expect(statuses()).toEqual(['complete', 'in_progress']);

    fake.inject(/appendStream/, { kind: 'dropBefore' }, { kind: 'dropAfter' });
    await expect(run(stream.tools(id, [tool('b', true)], SEND))).rejects.toThrow(/./);
    await expect(run(stream.tools(id, [tool('c')], SEND))).rejects.toThrow(/./);
    await run(stream.stop(id));
    expect(statuses()).toEqual(['complete', 'complete', 'complete']);
    expect(read('C01')).toMatchObject([{ text: 'Hi', streaming: false }]);
  });

  it('are few and short, and ping nobody', async () => {
    const { transport, read, pings } = setUp({ native: RECIPIENT });
    const tools = Array.from({ length: 60 }, (_, n) => ({ ...tool(`t${n}`), name: '<!here>'.repeat(99) }));
    await run(transport.stream.tools(undefined, tools, SEND));
    expect(Object.keys(read('C01')[0].tasks)).toHaveLength(20);
    expect(pings).toEqual([]);
  });

  it('count as the method that they use', async () => {
    const { transport } = setUp({ native: RECIPIENT });
    expect(transport.rates('streamTools')).toEqual(transport.rates('startStream'));
    const { id } = await run(transport.stream.tools(undefined, [tool('a')], SEND));
    expect(transport.rates('streamTools')).toEqual(transport.rates('appendStream'));
    await run(transport.stream.stop(id));
    expect(transport.rates('streamTools')).toEqual(transport.rates('startStream'));
  });
});

describe('a whole reply', () => {
  const events = [
    { type: 'tool_start', id: 'a', name: 'search' },
    { type: 'tool_end', id: 'a' },
    '# Sales\n\nare up, ',
    '<!here>.',
    { type: 'file', file: FILE },
    'That is ',
    'all.',
  ] as const;
  const source = zip(events, interval(2000), (event) => event);

  it.each([false, RECIPIENT])('keeps its order, and mentions once (native: %j)', async (native) => {
    const { transport, read, pings } = setUp({ native, mention: 'U07' });
    await run(sendReply(source, transport, { budget: createBudget(), buttons: BUTTONS, draft: { status: true } }));
    expect(read('C01')).toMatchObject([
      { text: '<@U07>\n\n# Sales\n\nare up, &lt;!here>.', streaming: false, buttons: undefined },
      { file: { name: FILE.name } },
      { text: 'That is all.', streaming: false, buttons: BUTTONS },
    ]);
    expect(pings.filter((text) => !text.startsWith('<@U07>'))).toEqual([]);
  });

  it('shows a tool as a card above its answer', async () => {
    const { transport, read } = setUp({ native: RECIPIENT });
    await run(sendReply(source, transport, { budget: createBudget(), draft: { status: true } }));
    expect(read('C01')[0]).toMatchObject({
      text: expect.stringContaining('Sales'),
      tasks: { a: { title: 'search', status: 'complete' } },
    });
  });
});
