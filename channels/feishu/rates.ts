import type { CallName, Rate } from '../../lib/transport/index.js';

/** Feishu counts each API apart, for one app. Calls that may use the same API share its count. */
const API: Partial<Record<CallName, string>> = {
  send: 'post',
  startStream: 'post',
  upload: 'post',
  edit: 'rewrite',
  buttons: 'rewrite',
  stopStream: 'rewrite',
  appendStream: 'stream',
  remove: 'recall',
  typing: 'react',
};

const IN_A_CHAT = { calls: 5, perMs: 1000 };
const EACH_SECOND = { calls: 50, perMs: 1000 };
const EACH_MINUTE = { calls: 1000, perMs: 60_000 };

/** Posts are limited by chat. Changes are limited by message, but a rate sees no message's id, so they count by conversation. */
export const ratesFor =
  (app: string, chatId: string, conversation: string) =>
  (call: CallName): Rate[] => {
    const api = API[call];
    if (!api) return [];
    const inChat = { key: api === 'post' ? `${app}:post:${chatId}` : `${conversation}:change`, ...IN_A_CHAT };
    return [
      ...(api === 'react' ? [] : [inChat]),
      { key: `${app}:${api}:second`, ...EACH_SECOND },
      { key: `${app}:${api}:minute`, ...EACH_MINUTE },
    ];
  };
