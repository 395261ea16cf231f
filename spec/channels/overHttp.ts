import { onTestFinished } from 'vitest';
import { createBudget, sendReply } from '../../index.js';

/** A fake on a loopback port, a transport that `connect` makes for it, and a way to reply there, on a budget of its own. */
export async function overHttp(platform, connect) {
  const wire = await platform.fake.listen();
  onTestFinished(() => wire.close());
  const chat = connect(wire);
  const notes = [];
  const reply = (source, more = {}) =>
    sendReply(source, chat, { mode: 'final', budget: createBudget(), onNote: ({ code }) => notes.push(code), ...more });
  return { ...platform, wire, chat, notes, reply };
}
