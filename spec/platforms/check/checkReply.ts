import { isDeepStrictEqual } from 'node:util';
import { VirtualTimeScheduler } from 'rxjs';
import { chunkText, toDraftUpdates } from '../../../index.js';
import type { Channel, Content, Update } from '../../../index.js';
import { streamTokens } from '../../../testing/streamTokens.js';
import type { Platform } from '../platform.js';
import { compare } from './compare.js';

export interface Subject {
  readonly channel: Channel;
  readonly platform: Platform;
}

const TOKENS_IN_A_FRAME = 25;

function stream(markdown: string, channel: Channel): Update[] {
  const scheduler = new VirtualTimeScheduler();
  const updates: Update[] = [];
  const errors: unknown[] = [];
  // A short text gets a frame for each character, or it would have hardly any.
  const pace = markdown.length < 200 ? { tokensPerSecond: 1, tokenChars: 1 } : { tokensPerSecond: TOKENS_IN_A_FRAME };
  streamTokens(markdown, pace, scheduler)
    .pipe(toDraftUpdates(channel, { throttleMs: 1000 }, scheduler))
    .subscribe({ next: (update) => updates.push(update), error: (error: unknown) => errors.push(error) });
  scheduler.flush();
  if (errors.length > 0) throw errors[0];
  return updates;
}

/** Everything that is wrong with a reply on one channel. Each fault reads `kind` or `kind: detail`. */
export function checkReply(markdown: string, { channel, platform }: Subject, { drafts = true } = {}): string[] {
  const broken = (content: Content): string[] => platform.violations(content);
  const messages = chunkText(markdown, channel);
  const shown = messages.map((message) => platform.read(message));
  const links = messages.flatMap((message) => platform.links(message));
  const faults = [...messages.flatMap(broken), ...compare(markdown, shown, links)];
  if (!drafts) return faults;

  const updates = stream(markdown, channel);
  const inDrafts = updates.filter(({ type }) => type === 'draft').flatMap(broken);
  const streamed = updates.filter(({ type }) => type === 'message');
  return [
    ...faults,
    ...[...new Set(inDrafts)].filter((fault) => !faults.includes(fault)).map((fault) => `in a draft, ${fault}`),
    ...(isDeepStrictEqual(streamed, messages) ? [] : ['streaming changes the messages']),
  ];
}
