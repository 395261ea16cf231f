// npm run bench:load: whether one core keeps up with many draft replies.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreElements, pipe } from 'rxjs';
import { deliver, markdown, streamReply, telegram } from 'rxjs-reply';
import type { Channel } from 'rxjs-reply';
import { memoryTransport } from 'rxjs-reply/testing';
import { Crowd, RAMP_MS, TIMERS } from './crowd.js';
import { chosen, flags } from './flags.js';
import { TOKENS_PER_SECOND } from './jobs.js';
import { liveHeap } from './measure.js';
import { ABOUT_TEXTS } from './replies.js';
import { figure, openTable, verdict } from './report.js';

const SETTLE_MS = 10_000;
const MEASURE_MS = 20_000;

async function measure(channel: Channel | undefined): Promise<(number | string)[]> {
  let calls = 0;
  const options = { fail: () => void (calls += 1) };
  const heapBefore = liveHeap();
  const crowd = new Crowd(flags.open, () => {
    if (!channel) return ignoreElements();
    const chat = memoryTransport(channel, options);
    return pipe(streamReply(chat, { mode: 'draft' }), deliver(chat));
  });
  await sleep(RAMP_MS + SETTLE_MS);

  calls = crowd.tokens = 0;
  crowd.lateness.reset();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  await sleep(MEASURE_MS);
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  delay.disable();
  const heapKb = (liveHeap() - heapBefore) / flags.open / 1000;
  crowd.leave();

  const rate = crowd.tokens / seconds;
  const lateMs = crowd.lateness.percentile(99) / 1000;
  const delayMs = delay.percentile(99) / 1e6;
  const keepsUp = rate >= 0.99 * flags.open * TOKENS_PER_SECOND && lateMs < 1000;
  const cpuPercent = (user + system) / seconds / 10_000;
  return [
    rate,
    calls / seconds,
    cpuPercent,
    lateMs,
    delayMs,
    heapKb,
    verdict(keepsUp),
    verdict(delayMs < 50 && heapKb < 50),
  ];
}

const rows = chosen({ telegram, markdown, 'no operator': undefined });
const row = openTable(
  `${figure(flags.open)} open draft replies at ${TOKENS_PER_SECOND} tokens a second each, in real time, through streamReply and deliver into in-memory chats.
${ABOUT_TEXTS}. They start staggered over ${RAMP_MS / 1000} s, and a new one follows each that ends.
${TIMERS} shared timers drive the tokens. Measured for ${MEASURE_MS / 1000} s, after ${SETTLE_MS / 1000} s at full load. CPU is that of the whole process, and the
heap includes the chats. To keep up is to take 99% of the tokens, under 1 s late. Flags: ${process.execArgv.join(' ')}`,
  rows.map(([name]) => name),
  [
    'Channel',
    'Tokens/s',
    'Calls/s',
    'CPU %',
    'Late p99, ms',
    'Loop delay p99, ms',
    'kB a reply',
    'Keeps up',
    'Under 50 ms, 50 kB',
  ],
);
for (const [name, channel] of rows) row(name, ...(await measure(channel)));
