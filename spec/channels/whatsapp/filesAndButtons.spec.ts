import { firstValueFrom } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { whatsappTransport } from '../../../channels/whatsapp/transport.js';
import { createBudget, sendReply } from '../../../index.js';
import { account, fakeWhatsApp, QUESTION, TOKEN } from '../../fakes/whatsapp.js';

const READER = '15550001111';
const MB = 1024 * 1024;

let whatsapp, wire, chat;
beforeEach(async () => {
  whatsapp = fakeWhatsApp();
  wire = await whatsapp.fake.listen();
  chat = whatsappTransport({ ...account(wire), to: READER, replyTo: QUESTION });
});
afterEach(() => wire.close());

const fileOf = (name, mediaType, data = Uint8Array.of(0, 13, 10, 255)) => ({ name, mediaType, data });
const upload = (file, options = {}) => firstValueFrom(chat.upload(file, { reply: false, nonce: 'n', ...options }));
const failureOf = (file) => upload(file).catch((error) => chat.classify(error, 'upload'));

describe('upload', () => {
  it.for([
    ['chart.png', 'image/png', true, 'image/png'],
    ['photo.jpg', 'IMAGE/JPEG', true, 'image/jpeg'],
    ['résumé 1.pdf', 'application/pdf', false, 'application/pdf'],
    ['rows.csv', 'text/csv; charset=utf-8', false, 'text/plain'],
    ['rest.md', 'text/markdown', false, 'text/plain'],
    ['data.json', 'application/json', false, 'text/plain'],
    ['logo.svg', 'image/svg+xml', false, 'text/plain'],
  ])('sends %s', async ([name, mediaType, picture, type]) => {
    const file = fileOf(name, mediaType);
    const { id } = await upload(file, { reply: true });
    expect(whatsapp.messages(READER)).toMatchObject([
      { id, picture, quotes: QUESTION, file: { name, type, bytes: file.data } },
    ]);
  });

  it('sends an image as a document when asked', async () => {
    await upload(fileOf('a.png', 'image/png'), { asDocument: true });
    expect(whatsapp.messages(READER)).toMatchObject([{ picture: false, file: { name: 'a.png' } }]);
  });

  it.for([
    ['a refused type', () => fileOf('a.zip', 'application/zip'), 1],
    ['an empty file', () => fileOf('a.txt', 'text/plain', new Uint8Array()), 1],
    ['a large image', () => fileOf('a.png', 'image/png', new Uint8Array(5 * MB + 1)), 1],
    ['a file over 100 MB', () => fileOf('a.pdf', 'application/pdf', new Uint8Array(100 * MB + 1)), 0],
  ])('takes %s for a bad file', async ([, make, calls]) => {
    expect(await failureOf(make())).toMatchObject({ kind: 'badFile' });
    expect(whatsapp.fake.calls).toHaveLength(calls);
  });

  it('is unsure only once a message may exist, and stores the bytes once', async () => {
    const file = fileOf('a.png', 'image/png');
    whatsapp.fake.inject(/media/, { kind: 'dropBefore' });
    whatsapp.fake.inject(/messages/, { kind: 'dropBefore' });
    expect([await failureOf(file), await failureOf(file)]).toMatchObject([{ kind: 'retry' }, { kind: 'unsure' }]);
    await upload(file);
    expect(whatsapp.fake.callsTo(/media/)).toHaveLength(2);
  });

  it('blames a bad token and not the file, without showing it', async () => {
    chat = whatsappTransport({ ...account(wire), to: READER, accessToken: `${TOKEN}x` });
    const failure = await failureOf(fileOf('a.png', 'image/png'));
    expect(failure).toEqual({ kind: 'fatal', reason: expect.not.stringContaining(TOKEN) });
  });

  it("counts toward the reader's limit", () => expect(chat.rates('upload')).toEqual(chat.rates('send')));
});

describe('buttons', () => {
  const button = (label, data = label) => ({ label, data });
  const link = { label: 'Open', url: 'https://example.com/a' };

  it.for([[[button('a'.repeat(20), 'd'.repeat(256)), button('b'), button('c')]], [[link]]])(
    'go under the longest text that fits',
    async ([buttons]) => {
      const content = { text: 'x'.repeat(1024) };
      chat.buttons.check(buttons);
      expect([chat.buttons.fit(content), chat.buttons.fit({ text: `${content.text}x` })]).toEqual([true, false]);
      await firstValueFrom(chat.send(content, { reply: false, nonce: 'n', buttons }));
      expect(whatsapp.messages(READER)).toMatchObject([{ content, buttons }]);
    },
  );

  it.for([
    [['a', 'b', 'c', 'd'].map((label) => button(label)), 'at most 3'],
    [[button('a'), link], 'one alone with a url'],
    [[button('a'.repeat(21))], 'buttons[0].label must be 1 to 20'],
    [[button('a', 'd'.repeat(257))], 'buttons[0].data must be 1 to 256'],
    [[button('a', '1'), button('a', '2')], 'buttons[1].label must be unlike'],
    [[button('a', '1'), button('b', '1')], 'buttons[1].data must be unlike'],
    [[{ ...link, url: 'tel:1' }], 'buttons[0].url must be a web address'],
  ])('are refused where WhatsApp would refuse them: %#', async ([buttons, message]) => {
    expect(() => chat.buttons.check(buttons)).toThrow(message);
  });

  it('do not exist in a group', () => {
    expect(
      whatsappTransport({ ...account(wire), to: 'g', extra: { recipient_type: 'group' } }).buttons,
    ).toBeUndefined();
  });
});

describe('a reply', () => {
  const buttons = [{ label: 'Again', data: 'again' }];
  const reply = (source, options) => sendReply(source, chat, { budget: createBudget(), ...options });

  it('names a refused file, tells the bot, and goes on', async () => {
    const notes = [];
    const file = fileOf('a.zip', 'application/zip');
    await reply([{ type: 'file', file }, 'After.'], { onNote: ({ code }) => notes.push(code) });
    expect([whatsapp.texts(READER), notes]).toEqual([['a.zip', 'After.'], ['file-not-sent']]);
  });

  it.for([
    [1024, [buttons]],
    [1025, [undefined, buttons]],
  ])('of %d characters has its buttons last', async ([length, expected]) => {
    await reply(['x'.repeat(length)], { buttons });
    expect(whatsapp.messages(READER).map((message) => message.buttons)).toEqual(expected);
  });
});
