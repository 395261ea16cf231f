import { getEventListeners } from 'node:events';
import { NEVER } from 'rxjs';
import { expect, it } from 'vitest';
import { plainText, sendReply } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';

// Node warns of a leak at the eleventh listener.
it.for(['signal', 'cancel'])(
  'puts one listener on a %s that many replies share, and stops them all',
  async (option) => {
    const controller = new AbortController();
    const { signal } = controller;
    const replies = Array.from({ length: 20 }, () =>
      sendReply(NEVER, memoryTransport(plainText), { [option]: signal }),
    );
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    controller.abort();
    expect(await Promise.all(replies)).toMatchObject(Array(20).fill({ stopped: true }));
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  },
);
