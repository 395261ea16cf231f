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

/** The rates of each call, narrowest first. */
export function ratesFor(app: string, channel: string): (call: CallName) => Rate[] {
  return (call) => {
    const calls = PER_MINUTE[call];
    const inWorkspace = calls === undefined ? [] : [{ key: `${app}:${call}`, calls, perMs: 60_000 }];
    return call === 'send' ? [{ key: `${app}:send:${channel}`, calls: 1, perMs: 1000 }, ...inWorkspace] : inWorkspace;
  };
}
