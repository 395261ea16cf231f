import type { CallName, Rate } from '../../lib/transport/index.js';

/** Slack counts each method apart, for one app in one workspace. */
const PER_MINUTE: Partial<Record<CallName, number>> = {
  send: 300,
  edit: 50,
  remove: 50,
  startStream: 20,
  appendStream: 100,
  stopStream: 20,
};

/** A token stands for one app in one workspace. 32 bits of its hash tell tokens apart, and cannot give one away. */
const fingerprint = (token: string): string =>
  token
    .split('')
    .reduce((hash, character) => Math.imul(hash ^ character.charCodeAt(0), 0x01000193) >>> 0, 0x811c9dc5)
    .toString(36);

/** The rates of each call, narrowest first. */
export function ratesFor(token: string, channel: string): (call: CallName) => Rate[] {
  const app = `slack:${fingerprint(token)}`;
  return (call) => {
    const calls = PER_MINUTE[call];
    const inWorkspace = calls === undefined ? [] : [{ key: `${app}:${call}`, calls, perMs: 60_000 }];
    return call === 'send' ? [{ key: `${app}:send:${channel}`, calls: 1, perMs: 1000 }, ...inWorkspace] : inWorkspace;
  };
}
