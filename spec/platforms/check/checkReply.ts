import { isDeepStrictEqual } from 'node:util';
import { VirtualTimeScheduler } from 'rxjs';
import { chunkText, toDraftUpdates } from '../../../index.js';
import type { Channel, Content, Update } from '../../../index.js';
import type { MathStyle } from '../../../lib/model/index.js';
import { streamTokens } from '../../../testing/streamTokens.js';
import { textOf } from '../formatting.js';
import type { Platform } from '../platform.js';
import { atMost, codePoints } from '../platform.js';
import { compare, compareFormatting } from './compare.js';
import { mayHoldTex } from './departures.js';
import { followsCommonMark } from './expectation.js';

export interface Subject {
  readonly channel: Channel;
  readonly platform: Platform;
}

const TOKENS_IN_A_FRAME = 25;

function stream(markdown: string, channel: Channel, textChunkLimit: number): Update[] {
  const scheduler = new VirtualTimeScheduler();
  const updates: Update[] = [];
  const errors: unknown[] = [];
  // A short text gets a frame for each character, or it would have hardly any.
  const pace = markdown.length < 200 ? { tokensPerSecond: 1, tokenChars: 1 } : { tokensPerSecond: TOKENS_IN_A_FRAME };
  streamTokens(markdown, pace, scheduler)
    .pipe(toDraftUpdates(channel, { throttleMs: 1000, textChunkLimit }, scheduler))
    .subscribe({ next: (update) => updates.push(update), error: (error: unknown) => errors.push(error) });
  scheduler.flush();
  if (errors.length > 0) throw errors[0];
  return updates;
}

/** Only a streamed message says which text may yet be reset, since a whole text cannot be. */
function asIfWhole(update: Update): object {
  if (update.type !== 'message' || !update.origin) return update;
  const { openParts: _, ...origin } = update.origin;
  return { ...update, origin };
}

const brokenRules = (content: Content, platform: Platform, limit: number): string[] => [
  ...platform.violations(content),
  // No platform's unit is larger than a code point.
  ...atMost('over the limit', codePoints(content.text), limit),
];

/** Everything that is wrong with some messages as the whole of a reply. */
export function checkMessages(
  markdown: string,
  messages: readonly Content[],
  platform: Platform,
  limit: number,
  math: MathStyle = 'unicode',
): string[] {
  const runs = messages.map((message) => platform.runs(message));
  const links = messages.flatMap((message) => platform.links(message));
  return [
    ...messages.flatMap((message) => brokenRules(message, platform, limit)),
    ...compare(markdown, runs.map(textOf), links, math),
    ...compareFormatting(markdown, runs, platform.terms, math),
  ];
}

/** Everything that is wrong with a reply on one channel. Each fault reads `kind` or `kind: detail`. */
export function checkReply(
  markdown: string,
  { channel, platform }: Subject,
  { drafts = true, limit = channel.textChunkLimit } = {},
): string[] {
  const messages = chunkText(markdown, channel, { textChunkLimit: limit });
  const faults = checkMessages(markdown, messages, platform, limit);
  // With its formulas kept as written, CommonMark can judge the rest of the reply.
  if (mayHoldTex(markdown) && followsCommonMark(markdown, 'source')) {
    const withTex = chunkText(markdown, channel, { textChunkLimit: limit, math: 'source' });
    faults.push(
      ...checkMessages(markdown, withTex, platform, limit, 'source').map((fault) => `with TeX kept, ${fault}`),
    );
  }
  if (!drafts) return faults;

  const updates = stream(markdown, channel, limit);
  const inDrafts = updates
    .filter(({ type }) => type === 'draft')
    .flatMap((draft) => brokenRules(draft, platform, limit));
  const streamed = updates.filter(({ type }) => type === 'message').map(asIfWhole);
  return [
    ...faults,
    ...[...new Set(inDrafts)].filter((fault) => !faults.includes(fault)).map((fault) => `in a draft, ${fault}`),
    ...(isDeepStrictEqual(streamed, messages) ? [] : ['streaming changes the messages']),
  ];
}
