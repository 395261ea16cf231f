import { Worker } from 'node:worker_threads';
import { from, fromEvent, lastValueFrom, map, merge, takeWhile } from 'rxjs';
import { expect, it } from 'vitest';
import { deliver, streamReply, telegram } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';

const step = (n) => `${n}. Open [page ${n}](https://example.com/${n}), and **read all of what it says there**.`;
const text = `${[1, 2, 3, 4, 5, 6, 7, 8].map(step).join('\n')}\n\n\`\`\`js\n${'let a = 1;\n'.repeat(4)}\`\`\``;
const job = { tokens: text.match(/[^]{1,5}/g), options: { chunk: { textChunkLimit: 300 } } };

function inWorker() {
  const start = `import('tsx/esm/api').then(({ tsImport }) => tsImport('./shapeInWorker.ts', ${JSON.stringify(import.meta.url)}))`;
  const worker = new Worker(start, { eval: true, workerData: job });
  const failure = fromEvent(worker, 'error').pipe(
    map((error) => {
      throw error;
    }),
  );
  return merge(fromEvent(worker, 'message'), failure).pipe(
    takeWhile((json) => json !== null),
    map((json) => JSON.parse(json)),
  );
}

async function delivered(updates) {
  const chat = memoryTransport(telegram, {
    fail: ({ content }) => (content?.text.length > 200 ? { kind: 'tooLong' } : undefined),
  });
  const told = [];
  await lastValueFrom(updates.pipe(deliver(chat, { onEvent: (event) => told.push(event) })));
  return {
    messages: chat.view().messages,
    seen: told.at(-1).seen,
    codes: told.filter(({ type }) => type === 'note').map(({ code }) => code),
  };
}

it('streamReply in a worker and deliver in the main thread give the same chat and seen as in one', async () => {
  const apart = await delivered(inWorker());
  expect(apart).toEqual(await delivered(from(job.tokens).pipe(streamReply(telegram, job.options))));
  expect(apart.codes).toContain('sent-smaller');
  for (const line of text.split('\n')) expect(apart.seen).toContain(line);
  expect(apart.messages.flatMap(({ entities }) => entities).filter(({ url }) => url)).toHaveLength(8);
});
