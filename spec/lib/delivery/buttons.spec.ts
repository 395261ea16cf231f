import { delay, filter } from 'rxjs';
import { expect, it } from 'vitest';
import { deliver, plainText, sendReply, telegram } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { play, times, wait, type Scene } from './play.js';

const buttons = [
  { label: 'Again', data: 'again' },
  { label: 'Docs [*new*]', url: 'https://example.com/a_(b)' },
];
const withButtons = (scene: Scene = {}): Scene => ({ has: ['buttons', 'upload'], options: { buttons }, ...scene });
const calls = (diagram: string, scene?: Scene) => play(diagram, withButtons(scene)).calls;

it('sends them with the last message if the source has ended', () => {
  expect(calls('(AB|)')).toEqual(['0 send a', '2 send b + buttons']);
  expect(calls('(A|)')).toEqual(['0 send a + buttons']);
});

it('holds no message back, and adds them afterwards', () => {
  expect(calls('A----B----|')).toEqual(['0 send a', '5 send b', '10 buttons #2 b']);
  expect(calls('a--(B|)', { has: ['buttons', 'editing'] })).toEqual(['0 send a', '3 edit #1 b', '5 buttons #1 b']);
});

it('gives them a message of their own where they cannot go under the last', () => {
  const own = '5 send ↓ + buttons';
  expect(calls('F----|')).toEqual(['0 upload f.csv', own]);
  expect(calls('A----|', { transport: { buttons: { check() {} } } })).toEqual(['0 send a', own]);
  expect(calls('A----|', { answers: { send: ['badMarkup'] } })).toEqual(['0 send a', '2 send a', own]);
  expect(play('(A|)', withButtons({ transport: { buttons: { check() {}, fit: () => false } } }))).toMatchObject({
    calls: ['0 send a', '2 send ↓ + buttons'],
    receipts: ['#1 a', '#2 ↓'],
    settled: { seen: 'a' },
  });
});

it('never fails the text for them', () => {
  expect(play('(A|)', withButtons({ answers: { send: ['fatal', 2, 'fatal'], buttons: ['fatal'] } }))).toMatchObject({
    calls: ['0 send a + buttons', '2 send a', '4 buttons #1 a', '6 send ↓ + buttons'],
    notes: ['buttons-not-sent'],
    ending: '8 complete',
  });
});

it('leaves them off a reply that is empty, fails or is cancelled', () => {
  expect(calls('|')).toEqual([]);
  expect(calls('(A#)')).toEqual(['0 send a']);
  expect(calls('A----|', { cancelAt: 3 })).toEqual(['0 send a']);
  expect(calls('AB|', { answers: { send: [2, ...times(2, 'gone')] } })).toEqual(['0 send a', '2 send b + buttons']);
});

it('hands them back with the messages that were not sent', () => {
  const undelivered = (diagram: string, scene: Scene) => play(diagram, withButtons(scene)).result?.undelivered;
  const pointer = { text: '↓', buttons };
  expect(undelivered('(AB|)', { answers: { send: ['gone'] } })).toMatchObject([{ text: 'a' }, { text: 'b' }, pointer]);
  expect(undelivered('(AB|)', { cancelAt: 1 })).toMatchObject([{ text: 'b' }, pointer]);
  expect(undelivered('A--|', { answers: { send: [2, 'fatal'], buttons: ['fatal'] } })).toMatchObject([pointer]);
  expect(undelivered('A--|', { answers: { buttons: [wait(9000)] }, cancelAt: 50 })).toMatchObject([pointer]);
  expect(undelivered('(AB|)', {})).toEqual([]);
  expect(undelivered('-|', { has: ['buttons', 'typing'], answers: { typing: [50] }, cancelAt: 5 })).toEqual([]);
});

it('shows them under a whole text in one call', async () => {
  const names: string[] = [];
  const chat = memoryTransport(plainText, { fail: ({ name }) => void names.push(name) });
  await sendReply('Hi', chat, { buttons, typing: false, mode: 'final' });
  expect(chat.view().messages).toMatchObject([{ text: 'Hi', buttons }]);
  expect(names).toEqual(['send']);
});

it('writes links where there are no buttons', async () => {
  const chat = memoryTransport(telegram);
  const notes: string[] = [];
  await sendReply('Hi', { ...chat, buttons: undefined }, { buttons, onNote: ({ code }) => notes.push(code) });
  expect(chat.view().messages[1]).toMatchObject({
    text: '• Docs [*new*]',
    entities: [{ url: 'https://example.com/a_(b)' }],
  });
  expect(notes).toEqual(['buttons-not-sent']);
});

it.each([
  ['yes', /buttons must be an array/],
  [[null], /buttons\[0\]\.label/],
  [[{ label: 'A' }], /buttons\[0\]\.data/],
  [[{ label: 'A', data: 'a', url: 'https://example.com' }], /left out/],
  [[{ label: 'A', url: 'example' }], /buttons\[0\]\.url/],
  [buttons, /Too many/],
])('refuses %j before the reply starts', (given: any, error) => {
  const check = () => {
    throw new RangeError('Too many.');
  };
  expect(() => deliver({ ...memoryTransport(plainText), buttons: { check } }, { buttons: given })).toThrow(error);
});

it('hands them back when a cancel comes in a pause between the last messages', async () => {
  const chat = memoryTransport(plainText);
  const cancel = chat.views.pipe(
    filter(({ messages }) => messages.length > 0),
    delay(0),
  );
  const options = { mode: 'final', chunk: { chunkMode: 'newline' }, humanDelay: {}, buttons, cancel } as const;
  const { undelivered } = await sendReply('One.\n\nTwo.', chat, options);
  expect(undelivered).toMatchObject([{ text: 'Two.' }, { text: '↓', buttons }]);
});
