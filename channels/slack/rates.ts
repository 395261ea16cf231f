import type { CallName, Rate } from '../../lib/transport/index.js';

/** Slack counts each method apart, for one app in one workspace. */
const PER_MINUTE: Partial<Record<CallName, number>> = {
  send: 300,
  edit: 50,
  remove: 50,
  startStream: 20,
  appendStream: 100,
  stopStream: 20,
  upload: 100,
  typing: 600,
};

/** The calls that use another's method. */
function methodOf(call: CallName, isStreaming: boolean): CallName {
  if (call === 'streamTools') return isStreaming ? 'appendStream' : 'startStream';
  return call === 'buttons' ? 'edit' : call;
}

/** The rates of each call. The first is the one that a throttled call pauses. */
export function ratesFor(app: string, channel: string, isStreaming: () => boolean): (call: CallName) => Rate[] {
  const inChannel = { key: `${app}:send:${channel}`, calls: 1, perMs: 1000 };
  return (call) => {
    const method = methodOf(call, isStreaming());
    const calls = PER_MINUTE[method];
    const inWorkspace = calls === undefined ? [] : [{ key: `${app}:${method}`, calls, perMs: 60_000 }];
    return call === 'send' ? [inChannel, ...inWorkspace] : inWorkspace;
  };
}
