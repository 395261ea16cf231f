import type { CallName, Rate } from '../../lib/transport/index.js';

const isAction = (call: CallName): boolean => call === 'draft' || call === 'typing';

function chatRates(chatKey: string, isGroup: boolean): Rate[] {
  // One message a second, in short bursts.
  const burst = { key: `${chatKey}:messages`, calls: 3, perMs: 3000 };
  return isGroup ? [burst, { key: `${chatKey}:group`, calls: 20, perMs: 60_000 }] : [burst];
}

/** Drafts and typing share an allowance of their own. */
const actionRates = (chatKey: string): Rate[] => [
  { key: `${chatKey}:actions:5s`, calls: 20, perMs: 5000 },
  { key: `${chatKey}:actions:30s`, calls: 40, perMs: 30_000 },
];

export interface RateScope {
  readonly botKey: string;
  readonly chatKey: string;
  readonly isGroup: boolean;
}

export const ratesOf = (call: CallName, { botKey, chatKey, isGroup }: RateScope): Rate[] =>
  isAction(call) ? actionRates(chatKey) : [...chatRates(chatKey, isGroup), { key: botKey, calls: 30, perMs: 1000 }];

/** A 429 does not say how far it reaches. It is taken to cover one chat, and a draft's only the drafts and typing. */
export const pausedKeys = (call: CallName, { chatKey, isGroup }: RateScope): string[] =>
  [...actionRates(chatKey), ...(isAction(call) ? [] : chatRates(chatKey, isGroup))].map(({ key }) => key);
