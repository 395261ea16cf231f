// Users' queues hold messages like those in version1.json. Never rewrite that file: a new format gets a new one.
import { from, lastValueFrom, toArray } from 'rxjs';
import { expect, it } from 'vitest';
import { fromStored, toStored } from '../../docs/examples/sendLater.js';
import { deliver, telegram } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import STORED from './version1.json' with { type: 'json' };

const FIRST = '## Steps\n\n1. Read [the guide](https://example.com/guide) before you change `config.json`.';
const SECOND = '2. **Stop the server, wait until its last request has ended, and only then copy the files.**';
const [first, second, file, voice, caption, question, buttons] = STORED.map(fromStored);

/** Delivers messages to a chat that refuses the first send as `kind`. */
async function send(messages, kind?) {
  const calls = [];
  let seen;
  const fail = (call) => (kind && call.name === 'send' && call.count === 1 ? { kind } : void calls.push(call));
  const onEvent = (event) => event.type === 'settled' && (seen = event.seen);
  const delivery = deliver(memoryTransport(telegram, { fail }), { typing: false, onEvent });
  await lastValueFrom(from(messages).pipe(delivery, toArray()));
  return { seen, calls, sent: calls.map((call) => call.file ?? call.content) };
}

it('sends the stored content and bytes, and says what was seen as the model wrote it', async () => {
  const { sent, seen } = await send([first, second, file]);
  expect(sent).toEqual([
    { text: STORED[0].text, entities: STORED[0].entities },
    { text: STORED[1].text, entities: STORED[1].entities },
    { name: 'data.bin', mediaType: 'application/octet-stream', data: Buffer.of(0, 255, 128, 10) },
  ]);
  expect(seen).toBe(`${FIRST}\n${SECOND}\n\ndata.bin`);
});

it('sends a stored voice message and its caption in one call', async () => {
  expect((await send([voice, caption])).calls).toMatchObject([
    {
      file: { name: 'hello.ogg', as: 'voice', data: Buffer.of(1, 2) },
      content: { text: 'Say hello', entities: [{ type: 'italic', offset: 4, length: 5 }] },
    },
  ]);
});

it('puts stored buttons under the message before them', async () => {
  const chat = memoryTransport(telegram);
  await lastValueFrom(from([question, buttons]).pipe(deliver(chat)));
  expect(chat.view().messages).toMatchObject([{ text: 'Go on?', buttons: STORED[6].buttons }]);
});

it('sends a stored message plain, with its link spelt out', async () => {
  expect((await send([first], 'badMarkup')).sent).toEqual([
    { text: 'Steps\n\n1. Read the guide (https://example.com/guide) before you change config.json.' },
  ]);
});

it('cuts a stored message again from its Markdown', async () => {
  const { sent, seen } = await send([second], 'tooLong');
  expect(sent).toMatchObject([{ entities: [{ type: 'bold' }] }, { entities: [{ type: 'bold' }] }]);
  expect(seen).toBe(SECOND);
});

it('stores an opened message as it was', () => {
  expect(JSON.parse(JSON.stringify(STORED.map(fromStored).map(toStored)))).toEqual(STORED);
});

it('sends the content of a later version, and leaves its origin unread', async () => {
  const { sent, seen } = await send([{ ...second, origin: { version: 2, content: null } }]);
  expect(sent).toEqual([{ text: second.text, entities: second.entities }]);
  expect(seen).toBe(second.text);
});

it.for([
  ['still in base64', STORED[2]],
  ['a Buffer that went through JSON', JSON.parse(JSON.stringify(file))],
  ['a Uint8Array that went through JSON', { ...file, file: { ...file.file, data: { 0: 255 } } }],
])('refuses a file whose bytes are %s', async ([, message]) => {
  await expect(send([message])).rejects.toThrow(/file\.data must be a Uint8Array.*base64/);
});
