// One run of `upload.ts`. It tells its parent by how many bytes its memory grew.
import { setTimeout } from 'node:timers/promises';
import { of } from 'rxjs';
import { sendReply } from '../../index.js';
import type { Subject } from '../fakes/fake.js';

const [name, url = ''] = process.argv.slice(2);
const { subject }: { subject: Subject } = await import(`../fakes/${name}.js`);
const chat = subject.connect({ url })(subject.variants[0]!, 1);

async function upload(data: Uint8Array): Promise<void> {
  const file = { name: 'report.pdf', mediaType: 'application/pdf', data };
  const { receipts } = await sendReply(of({ type: 'file', file } as const), chat, { typing: false });
  if (receipts[0]?.fileNotSent) throw new Error('The file was refused.');
}

// The first upload loads and compiles code, which takes memory too. Bytes are resident only once they have been written.
await upload(new Uint8Array(1000));
const data = new Uint8Array(20_000_000).fill(1);
await setTimeout(2000);
gc!();
await setTimeout(500);

const before = process.memoryUsage.rss();
let peak = before;
const look = () => (peak = Math.max(peak, process.memoryUsage.rss()));
setInterval(look, 1);
await upload(data);
process.send!(look() - before, () => process.exit());
