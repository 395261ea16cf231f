// A bot that must fit a small heap. Arguments: what it does, and the mode. It prints how its replies ended, as JSON.
import { concatMap, from, NEVER, of, range } from 'rxjs';
import { sendReply, telegram } from '../../index.js';

const [job, mode] = process.argv.slice(2);
const answer = () => of({ id: '1' });
const chatThat = (send) => ({ channel: telegram, chat: 'private', send, editing: { edit: send, remove: answer } });

function heapMb() {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}

async function endless(send) {
  const parts = range(0, Infinity).pipe(concatMap((n) => of(`Part ${n}.`, { type: 'message_end' })));
  const options = { mode, ...(mode === 'blocks' && { coalesce: { minChars: 0, maxChars: 1 } }) };
  const { code, message, undelivered } = await sendReply(parts, chatThat(send), options).catch((error) => error);
  return { code, message, undelivered: undelivered.length };
}

async function newlines() {
  const tokens = Array(999).fill('\n'.repeat(1000));
  const openings = ['Start', '```\nStart', 'Word. '.repeat(140)];
  const before = heapMb();
  const kept = [];
  for (let n = 0; n < 10; n += 1)
    kept.push(
      await sendReply(from([openings[n % openings.length], ...tokens, 'End']), chatThat(answer), {
        mode,
        loops: 'allow',
      }),
    );
  return { keptMb: heapMb() - before, whole: kept.filter(({ seen }) => seen.includes('End')).length };
}

const jobs = { 'hanging chat': () => endless(() => NEVER), 'instant chat': () => endless(answer), newlines };
console.log(JSON.stringify(await jobs[job]()));
