import { inspect } from 'node:util';
import { firstValueFrom, from } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { mattermostTransport } from '../../../channels/mattermost/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { streamTokens } from '../../../testing/index.js';
import {
  account,
  fakeMattermost,
  FOLLOW_UP,
  idOf,
  LARGEST_FILE,
  QUESTION,
  refusal,
  TOKEN,
} from '../../fakes/mattermost.js';
import { onFakeTimers } from '../../soak/round.js';
import { fileOf, image, inputsOf } from '../../support/media.js';
import { overHttp } from '../overHttp.js';

const CHANNEL = idOf('town');
const CLICKS = 'https://bot.invalid/click';
const LINK = 'See https://example.com/a?secret=1 ![x](https://example.com/x.png)';

const setUp = (options = {}, platform = fakeMattermost()) =>
  overHttp(platform, (wire) => mattermostTransport({ ...account(wire), channelId: CHANNEL, ...options }));

describe('over HTTP', () => {
  it('replies in a thread, and notifies only the user that the bot has named, once', async () => {
    const { reply, read } = await setUp({ rootId: QUESTION, mention: '@ada' });
    await reply(`@all ${'one '.repeat(30)}\n\n@bob ${'two '.repeat(30)}`, { chunk: { textChunkLimit: 200 } });
    expect(read(CHANNEL)).toMatchObject([
      { rootId: QUESTION, pings: ['ada'] },
      { rootId: QUESTION, pings: [] },
    ]);
  });

  it('has the server fetch no address, in a post, an edit or a caption, unless linkPreview is set', async () => {
    const { reply, fetched } = await setUp();
    const { receipts } = await reply(from(inputsOf(LINK, image('a', { caption: LINK }))));
    await reply(`Again. ${LINK}`, { replace: [receipts[0].id] });
    expect(fetched).toEqual([]);

    const previewing = await setUp({ linkPreview: true });
    await previewing.reply(LINK);
    expect(previewing.fetched).toEqual(['https://example.com/a?secret=1']);
  });

  it('puts buttons under the reply, with links above them, and a replacement takes them away', async () => {
    const { reply, read } = await setUp({ buttonUrl: CLICKS, extra: { props: { run: 7 } } });
    const buttons = [
      { label: 'Yes', data: 'yes:1' },
      { label: '@all [docs]', url: 'https://example.com/d' },
    ];
    const { receipts } = await reply('Sure?', { buttons });
    expect(read(CHANNEL)).toMatchObject([{ buttons: [buttons[0]], pings: [], props: { run: 7 } }]);
    expect(read(CHANNEL)[0].props.attachments[0].text).toBe('[@\u200ball &#91;docs&#93;](https://example.com/d)');

    await reply('Done.', { replace: [receipts[0].id] });
    expect(read(CHANNEL)).toMatchObject([{ buttons: undefined, props: { run: 7, from_bot: 'true' } }]);
  });

  it('asks for buttonUrl before a reply with buttons starts', async () => {
    const { reply, fake } = await setUp();
    await expect(reply('Sure?', { buttons: [{ label: 'Yes', data: 'y' }] })).rejects.toThrow(
      'need the option buttonUrl',
    );
    expect(fake.calls).toEqual([]);
  });

  it('sends the name of a file that is too large', async () => {
    const { reply, read, notes } = await setUp();
    await reply(from(inputsOf(fileOf('big.pdf', 'application/pdf', { data: new Uint8Array(LARGEST_FILE + 1) }))));
    expect([read(CHANNEL), notes]).toMatchObject([
      [{ content: { text: 'big.pdf' }, file: undefined }],
      ['file-not-sent'],
    ]);
  });

  it.each([
    [true, 'gone'],
    [false, 'fatal'],
  ])('tells a deleted post from one that it may not edit (edits allowed: %s)', async (allowsEdits, kind) => {
    const { reply, chat } = await setUp({}, fakeMattermost({ allowsEdits }));
    const id = allowsEdits ? idOf('deleted') : (await reply('Hi')).receipts[0].id;
    const error = await firstValueFrom(chat.editing.edit(id, { text: 'a' })).catch((thrown) => thrown);
    expect(chat.classify(error, 'edit').kind).toBe(kind);
  });

  it.each([
    [{ token: `${TOKEN}2` }, /401 api.context.session_expired.app_error: the token was refused/],
    [{ channelId: idOf('closed') }, /403 .*that the bot is in the channel/],
    [{ rootId: FOLLOW_UP }, /400 .*give post.root_id \|\| post.id/],
  ])('says what is wrong with %j, and shows no token', async (options, reason) => {
    const error = await (await setUp(options)).reply('Hi').catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'rejected', message: expect.stringMatching(reason) });
    expect(inspect(error, { depth: null })).not.toContain(TOKEN);
  });

  it('sends in parts on a server with the older limit', async () => {
    const { reply, read, fake } = await setUp();
    fake.inject(/posts$/, { kind: 'answer', response: refusal(400, 'model.post.is_valid.message_length.app_error') });
    await reply('word '.repeat(600));
    expect(read(CHANNEL).length).toBeGreaterThan(1);
  });
});

describe('over time', () => {
  afterEach(() => void vi.useRealTimers());

  async function play(source, prepare = (_fake) => {}) {
    vi.useFakeTimers();
    const { fake, read } = fakeMattermost();
    prepare(fake);
    const chat = mattermostTransport({ ...account(fake.inProcess(80)), channelId: CHANNEL });
    const { receipts } = await onFakeTimers(sendReply(source, chat, { budget: createBudget() }));
    return { fake, posts: read(CHANNEL), flags: receipts.map(({ maybeRepeated }) => maybeRepeated) };
  }

  it('types, and grows one post', async () => {
    const text = 'word '.repeat(100).trim();
    const { fake, posts } = await play(streamTokens(text, { tokensPerSecond: 20 }));
    expect(posts).toMatchObject([{ content: { text } }]);
    expect(fake.callsTo(/patch$/).length).toBeGreaterThan(2);
    expect(fake.callsTo(/typing$/)[0].body).toEqual({ channel_id: CHANNEL, parent_id: '' });
  });

  it('makes one post of a send whose answer was lost, and flags one that is repeated after 30 seconds', async () => {
    expect(await play('Hi', (fake) => fake.inject(/posts$/, { kind: 'dropAfter' }))).toMatchObject({
      posts: [{}],
      flags: [false],
    });
    const late = await play('Hi', (fake) => fake.inject(/posts$/, { kind: 'slow', ms: 35_000 }));
    expect(late).toMatchObject({ posts: [{}, {}], flags: [true] });
  });

  it("waits as a plain-text 429 says, and stores an album's files only once", async () => {
    const { fake, posts } = await play(from(inputsOf(image('a'), image('b'))), (fake) => {
      fake.inject(/files$/, undefined, { kind: 'serverError' });
      fake.inject(/posts$/, { kind: 'throttle', ms: 7000 });
    });
    const [first, second] = fake.callsTo(/posts$/);
    expect(second.at - first.at).toBeGreaterThanOrEqual(7000);
    expect([fake.callsTo(/files$/).length, posts]).toMatchObject([
      3,
      [{ files: [{ name: 'a.png' }, { name: 'b.png' }] }],
    ]);
  });
});

it.each([
  [{ mention: '@all' }, "mention must be one user's name"],
  [{ url: 'chat.example.com' }, 'url must be a web address'],
  [{ channelId: 'town-square' }, "channelId must be a channel's id"],
  [{ channelId: TOKEN }, 'must be ids, not the token'],
  [{ extra: { message: 'a' } }, 'extra.message must be left out'],
])('refuses %j', (options, message) => {
  expect(() =>
    mattermostTransport({ url: 'http://fake.invalid', token: TOKEN, channelId: CHANNEL, ...options }),
  ).toThrow(message);
});
