// npm run bench:heap: whether replies leave anything behind.
import { setTimeout as sleep } from 'node:timers/promises';
import { from, mergeMap, range } from 'rxjs';
import { sendReply, telegram } from 'rxjs-reply';
import type { Rate, SendReplyOptions } from 'rxjs-reply';
import { memoryTransport } from 'rxjs-reply/testing';
import { chosen } from './flags.js';
import { liveHeap } from './measure.js';
import { tokenized } from './replies.js';
import { figure, openTable, verdict } from './report.js';

const REPLIES = 100_000;
const WARM_UP = 10_000;
const AT_ONCE = 1000;
const WINDOW_MS = 1000;
/** Less than any object for each reply would take. It allows for code that is compiled meanwhile. */
const MOST_BYTES_A_REPLY = 8;

type Case = SendReplyOptions & { preview?: 'draft' | 'stream' };
let chats = 0;

function answer({ preview, ...options }: Case): Promise<unknown> {
  const id = ++chats;
  const rates: Rate[] = [
    { key: `chat:${id}`, calls: 20, perMs: WINDOW_MS },
    { key: 'bot', calls: 1_000_000, perMs: WINDOW_MS },
  ];
  const chat = { ...memoryTransport(telegram, { preview, latencyMs: 1 }), rates: () => rates };
  return sendReply(from(tokenized(`Ticket **${id}** is ready.\n\n- See \`gate ${id}\``).tokens), chat, options);
}

const answerMany = (count: number, options: Case): Promise<void> =>
  range(count)
    .pipe(mergeMap(() => answer(options), AT_ONCE))
    .forEach(() => {});

/** Keys are forgotten in passing, so it takes one more reply after their windows have closed. */
async function settledHeap(options: Case): Promise<number> {
  await sleep(2 * WINDOW_MS);
  await answer(options);
  return liveHeap();
}

const rows = chosen<Case>({
  'draft by edits': { mode: 'draft' },
  'native draft': { mode: 'draft', preview: 'draft' },
  blocks: { mode: 'blocks' },
});
const row = openTable(
  `The live heap around ${figure(REPLIES)} replies to different chats, ${figure(AT_ONCE)} at a time, after ${figure(WARM_UP)} that warm up. Each chat has a rate
key of its own and shares the bot's. "Settled" is after the rates' windows have closed and one more reply has gone.`,
  rows.map(([name]) => name),
  ['Mode', 'Before, MB', 'At the end, MB', 'Settled, MB', 'Bytes left a reply', `Under ${MOST_BYTES_A_REPLY}`],
);
for (const [name, options] of rows) {
  await answerMany(WARM_UP, options);
  const before = await settledHeap(options);
  await answerMany(REPLIES, options);
  const atEnd = liveHeap();
  const after = await settledHeap(options);
  const left = (after - before) / REPLIES;
  row(name, before / 1e6, atEnd / 1e6, after / 1e6, left, verdict(left < MOST_BYTES_A_REPLY));
}
