import { interval, map, take, timer } from 'rxjs';
import { markdown, sendReply } from '../../index.js';

/** A bot that answers each request with one reply. All its chats share a rate, and the default budget. */
export default {
  async fetch(request: Request, { PLATFORM }) {
    const { name, chat, options, cancelAfterMs } = await request.json();
    const post = async (call, body) =>
      (await PLATFORM.fetch(`http://platform/${call}`, { method: 'POST', body: JSON.stringify(body) })).json();
    const transport = {
      channel: markdown,
      chat: 'private',
      conversation: chat,
      send: ({ text }) => post('send', { name, text }),
      typing: { everyMs: 100, show: () => post('typing', { name }) },
      rates: () => [
        { key: 'bot', calls: 20, perMs: 200 },
        { key: chat, calls: 2, perMs: 100 },
      ],
    };
    const words = ['Reply ', 'to ', name];
    const model = interval(30).pipe(
      take(words.length),
      map((index) => words[index]),
    );
    const cancel = cancelAfterMs && timer(cancelAfterMs);
    const { receipts, stopped } = await sendReply(model, transport, { ...options, cancel, onNote: console.error });
    return Response.json({ ids: receipts.map(({ id }) => id), stopped });
  },
};
