// Captions, albums, voice, audio and video, through each real SDK against its fake.
import { Api } from 'grammy';
import { from } from 'rxjs';
import { Telegraf } from 'telegraf';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { telegramTransport } from '../../channels/telegram/transport.js';
import { createBudget, sendReply } from '../../index.js';
import { apiError, MOST_FILE_BYTES } from '../fakes/discord.js';
import { clientOptions, fakeTelegram, TOKEN } from '../fakes/telegram.js';
import { onFakeTimers, readerOf } from '../soak/round.js';
import { SUBJECTS } from '../soak/subjects.js';
import { fileOf, image, inputsOf, oggOf, voice } from '../support/media.js';

afterEach(() => void vi.useRealTimers());

const send = (transport, parts) =>
  sendReply(from(inputsOf(...parts)), transport, { budget: createBudget(), typing: false });

/** On fake timers. `chat` has a line for each message: its files or text, how they show, and any caption. */
async function play(where: string, parts, prepare = (_fake) => {}) {
  vi.useFakeTimers();
  const [name, variant] = where.split(' ');
  const subject = SUBJECTS.find((one) => one.name === name)!;
  const platform = subject.create();
  const { fake } = platform;
  const kind = variant ?? subject.variants[0];
  const transport = subject.connect(fake.inProcess())(kind, 1);
  prepare(fake);
  const sent = await onFakeTimers(send(transport, parts));
  const reader = readerOf(transport);
  const messages: any[] = platform.read(kind, 1);
  const chat = messages.map(({ content, file, files = [file], shownAs, caption }) => {
    if (!file) return reader.read(content).trim();
    const names = files.map((one) => one.name).join('+') + (shownAs ? ` (${shownAs})` : '');
    return caption ? `${names}: ${reader.read(caption).trim().replace(/\n+/g, ' / ')}` : names;
  });
  return { ...sent, chat, messages, fake, reader };
}

const charts = [image('a', { caption: 'May' }), image('b'), image('c', { caption: 'July' })];
const apart = ['a.png (picture)', 'May', 'b.png (picture)', 'c.png (picture)', 'July'];
const each = ['a.png (picture): May', 'b.png (picture)', 'c.png (picture): July'];
const together = ['a.png+b.png+c.png: May / July'];

it.each([
  ['telegram', each],
  ['discord', together],
  ['discord interaction', together],
  ['slack', together],
  ['whatsapp', each],
  ['matrix', each],
  ['teams', apart],
  ['feishu', apart],
  ['mattermost', together],
  ['whatsappWeb', each],
])('shows images in a row and their captions on %s', async (where, expected) => {
  const { chat, messages, receipts, seen } = await play(where, [...charts, 'Done']);
  expect(chat).toEqual([...expected, 'Done']);
  expect(seen).toBe('a.png\n\nMay\n\nb.png\n\nc.png\n\nJuly\n\nDone');
  const files = messages.flatMap(({ id, file, files = file ? [file] : [], fileIds }) =>
    files.map(({ bytes }, index) => [fileIds?.[index] ?? id, bytes]),
  );
  expect(receipts.flatMap(({ id, message: { file } }) => (file ? [[id, file.data]] : []))).toEqual(files);
});

const sounds = [
  voice({ caption: 'Listen' }),
  fileOf('song.mp3', 'audio/mpeg'),
  fileOf('clip.mp4', 'Video/MP4', { caption: 'Watch' }),
  fileOf('raw.mp4', 'video/mp4', { as: 'document' }),
];
const rest = ['song.mp3 (audio)', 'clip.mp4 (video): Watch', 'raw.mp4'];
const attached = ['song.mp3', 'clip.mp4: Watch', 'raw.mp4'];

it.each([
  ['telegram', ['answer.ogg (voice): Listen', ...rest]],
  ['discord', ['answer.ogg (voice)', 'Listen', ...attached]],
  ['discord interaction', ['answer.ogg: Listen', ...attached]],
  ['slack', ['answer.ogg: Listen', ...attached]],
  ['whatsapp', ['answer.ogg (voice)', 'Listen', ...rest]],
  ['matrix', ['answer.ogg (voice): Listen', ...rest]],
  ['teams', ['answer.ogg', 'Listen', 'song.mp3', 'clip.mp4', 'Watch', 'raw.mp4']],
  ['feishu', ['answer.ogg (voice)', 'Listen', 'song.mp3', 'clip.mp4 (video)', 'Watch', 'raw.mp4']],
  ['mattermost', ['answer.ogg: Listen', ...attached]],
  ['googleChat', ['answer.ogg', 'Listen', 'song.mp3', 'clip.mp4', 'Watch', 'raw.mp4']],
  ['whatsappWeb', ['audio (voice)', 'Listen', ...rest]],
])('plays what it can on %s', async (where, expected) => {
  expect((await play(where, sounds)).chat).toEqual(expected);
});

describe.each(SUBJECTS.map(({ name }) => name))('%s', (name) => {
  it('writes a caption exactly as it writes a message, so it pings no more than one', async () => {
    const caption =
      '**Hey** @everyone @room @reader <@123> <!channel> <at id=all></at> /start [x](https://example.com/a)';
    const [alone] = (await play(name, [caption])).messages;
    const last = (await play(name, [image('a', { caption })])).messages.at(-1);
    expect(last.caption ?? last.content).toEqual(alone.content);
    expect([last.pinged ?? false, last.latest?.['m.mentions'] ?? {}]).toEqual([false, {}]);
  });

  it.each([1024, 1025, 1990])('loses nothing of captions of %i characters', async (length) => {
    const captions = ['x', 'y'].map((letter) => letter.repeat(length));
    const { chat, fake } = await play(
      name,
      captions.map((caption, index) => image(`p${index}`, { caption })),
    );
    expect(chat.join(' ').match(/x+|y+/g)).toEqual(captions);
    expect(fake.calls.filter(({ response }) => response.status >= 400 && response.status !== 404)).toEqual([]);
  });

  it('keeps the order of 23 images', async () => {
    const images = Array.from({ length: 23 }, (_, index) => image(`p${index}`));
    const { chat } = await play(name, images);
    expect(chat.join().match(/p\d+\.png/g)).toEqual(images.map((file) => file.name));
  });
});

it.each(['telegram', 'whatsapp', 'feishu', 'whatsappWeb'])(
  'does not pass Vorbis off as a voice message on %s',
  async (name) => {
    expect((await play(name, [voice({ data: oggOf(100, '\x01vorbis\0') })])).chat).toEqual(['answer.ogg']);
  },
);

describe('Telegram', () => {
  it.each([
    ['grammY', (url) => new Api(TOKEN, { apiRoot: url })],
    ['Telegraf', (url) => new Telegraf(TOKEN, { telegram: { apiRoot: url } }).telegram],
  ])('takes an album and a voice message from %s over HTTP', async (_name, client) => {
    const telegram = fakeTelegram();
    const wire = await telegram.fake.listen();
    onTestFinished(() => wire.close());
    const parts = [image('a', { caption: '**May**' }), image('b'), voice({ caption: '*Hi*' })];
    await send(telegramTransport(client(wire.url), { chatId: 1 }), parts);
    expect(telegram.messages(1)).toMatchObject([
      { album: '101', file: { bytes: parts[0].data }, caption: { text: 'May', entities: [{ type: 'bold' }] } },
      { album: '101', file: { bytes: parts[1].data } },
      { shownAs: 'voice', caption: { text: 'Hi', entities: [{ type: 'italic' }] } },
    ]);
    expect(telegram.fake.callsTo(/sendVoice/)[0].body.duration).toBe('3');
  });

  async function sendWith(options, parts, prepare = (_telegram) => {}) {
    vi.useFakeTimers();
    const telegram = fakeTelegram();
    prepare(telegram);
    const api = new Api(TOKEN, clientOptions(telegram.fake.inProcess()));
    await onFakeTimers(send(telegramTransport(api, { chatId: 1, ...options }), parts));
    return { messages: telegram.messages(1), methods: telegram.fake.calls.map(({ path }) => path.split('/').at(-1)) };
  }

  it('sends the photos of a refused album one by one, and the odd one as a document', async () => {
    const tall = Buffer.alloc(24);
    tall.write('IHDR', 12);
    tall.writeUInt32BE(1, 16);
    tall.writeUInt32BE(900, 20);
    const { chat } = await play('telegram', [charts[0], image('b', { data: tall, caption: 'Tall' }), charts[2]]);
    expect(chat).toEqual(['a.png (picture): May', 'b.png: Tall', 'c.png (picture): July']);
  });

  it('sends a document to a reader who forbids voice messages', async () => {
    const { methods, messages } = await sendWith({}, [voice({ caption: 'Hi' })], (telegram) => telegram.forbidVoice(1));
    expect(methods).toEqual(['sendVoice', 'sendDocument']);
    expect(messages).toMatchObject([{ caption: { text: 'Hi' } }]);
  });

  it('makes no album of what only one reader may see', async () => {
    const { methods } = await sendWith({ extra: { ephemeral_message_parameters: { receiver_user_id: 1 } } }, charts);
    expect(methods).toEqual(['sendPhoto', 'sendPhoto', 'sendPhoto']);
  });

  it('gives a rich chat a classic caption', async () => {
    const { messages } = await sendWith({ rich: true }, [image('a', { caption: '**May**' })]);
    expect(messages.map(({ caption }) => caption)).toEqual([
      { text: 'May', entities: [{ type: 'bold', offset: 0, length: 3 }] },
    ]);
  });
});

describe('Discord', () => {
  it('loses only the image that is too large', async () => {
    const large = image('b', { data: new Uint8Array(MOST_FILE_BYTES + 1) });
    const { chat, receipts } = await play('discord', [charts[0], large, charts[2]]);
    expect(chat).toEqual(['a.png: May', 'b.png', 'c.png: July']);
    expect(receipts.map(({ fileNotSent }) => fileNotSent)).toEqual([undefined, true, undefined]);
  });

  it('shows an album once when its answer is lost', async () => {
    const { chat } = await play('discord', charts, (fake) => fake.inject(/POST/, { kind: 'dropAfter' }));
    expect(chat).toEqual(together);
  });

  it('attaches a voice message that the bot may not send', async () => {
    const response = apiError(400, 50173, 'You cannot send voice messages in this channel');
    const { chat, messages } = await play('discord', [voice()], (fake) =>
      fake.inject(/POST/, { kind: 'answer', response }),
    );
    expect([chat, messages[0].file.bytes.length]).toEqual([['answer.ogg'], voice().data.length]);
  });
});

describe('Slack', () => {
  it.each(['**May**', 'See example.com', 'Ask @here'])(
    'lets %j follow, since a comment would misread it',
    async (caption) => {
      const { messages } = await play('slack', [image('a', { caption })]);
      expect(messages).toMatchObject([{ caption: undefined }, { markdown: true, unfurls: false }]);
    },
  );

  it('stores no image twice when an album is tried again', async () => {
    const { chat, fake } = await play('slack', charts, (wire) =>
      wire.inject(/getUploadURL/, undefined, { kind: 'serverError' }),
    );
    expect(chat).toEqual(together);
    expect(fake.callsTo(/\/upload\//)).toHaveLength(3);
  });
});
