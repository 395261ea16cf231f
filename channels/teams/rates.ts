import type { CallName, Rate } from '../../lib/transport/index.js';

/** Calls, and the seconds that they may take, for one bot in one conversation. */
const WINDOWS = [
  [7, 1],
  [8, 2],
  [60, 30],
  [1800, 3600],
] as const;

/** The rates of each call. The last is the whole app's. */
export function ratesFor(app: string, conversation: string): (call: CallName) => Rate[] {
  const always = [
    ...WINDOWS.map(([calls, seconds]) => ({ key: `${conversation}:${seconds}s`, calls, perMs: seconds * 1000 })),
    { key: app, calls: 50, perMs: 1000 },
  ];
  const streaming = [{ key: `${conversation}:stream`, calls: 1, perMs: 1000 }, ...always];
  return (call) => (call.endsWith('Stream') ? streaming : always);
}
