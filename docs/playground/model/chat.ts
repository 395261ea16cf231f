// What stands in for a platform: the in-memory chat, with only the abilities that the platform's real transport has.
import { defer, throwError } from 'rxjs';
import type { SchedulerLike } from 'rxjs';
import type { Content, Failure, ReplyFile, Transport } from 'rxjs-reply';
import { memoryTransport } from 'rxjs-reply/testing';
import type { ChatView, MemoryCall, MemoryTransport, ShownMessage } from 'rxjs-reply/testing';
import { asListing, KnownFailure } from 'rxjs-reply/transport';
import * as teams from '../../../channels/teams/files.js';
import * as whatsapp from '../../../channels/whatsapp/buttons.js';
import { PLATFORMS, titleOf } from './settings.js';
import type { FormSettings, Platform } from './settings.js';

/** Each kind of call goes through these in turn. */
const OUTCOMES: readonly (Failure | undefined)[] = [
  { kind: 'retry', reason: 'the server is unavailable (503)' },
  undefined,
  { kind: 'wait', ms: 2000 },
  undefined,
];
const failInTurn = ({ name, count }: MemoryCall): Failure | undefined =>
  name === 'typing' ? undefined : OUTCOMES[(count - 1) % OUTCOMES.length];

const CONNECTIONS = { good: {}, slow: { latencyMs: 1500 }, failing: { latencyMs: 200, fail: failInTurn } };

const FILES_ALONE = { albums: undefined, captions: undefined };

/** Where each platform differs from the in-memory chat. `spec/playground/realTransports.spec.ts` keeps this true. */
const DIFFERENCES: Partial<Record<Platform, (full: Transport) => Partial<Transport>>> = {
  whatsapp: ({ chat }) => ({
    albums: undefined,
    buttons: chat === 'group' ? undefined : { check: whatsapp.checkButtons, fit: whatsapp.fit },
  }),
  matrix: () => ({ albums: undefined, buttons: undefined }),
  teams: (full) => ({
    ...FILES_ALONE,
    ...filesAsCode(full, teams.isPicture),
    buttons: { check: () => {}, fit: () => false },
  }),
  feishu: () => FILES_ALONE,
  googleChat: (full) => ({ ...FILES_ALONE, ...filesAsCode(full, () => false), typing: undefined }),
};

/** For a platform that takes few files or none. One that is text goes as a code block, and any other is refused. */
function filesAsCode(full: Transport, takes: (file: ReplyFile) => boolean): Partial<Transport> {
  const reason = `${titleOf(full.channel.id as Platform)} takes no such file from a bot.`;
  return {
    upload: (file, sending) =>
      defer(() => {
        if (full.upload && takes(file)) return full.upload(file, sending);
        const listing = asListing(file, full.channel);
        return listing ? full.send(listing, sending) : throwError(() => new KnownFailure({ kind: 'badFile', reason }));
      }),
    classify: (error, call) =>
      error instanceof KnownFailure ? error.failure : (full.classify?.(error, call) ?? { kind: 'fatal' }),
  };
}

export function chatOf({ platform, chat, connection }: FormSettings, clock?: SchedulerLike): MemoryTransport {
  const preview = platform === 'telegram' && chat === 'private' ? 'draft' : undefined;
  const full = memoryTransport<Content>(
    { channel: PLATFORMS[platform], chat },
    { preview, ...CONNECTIONS[connection] },
    clock,
  );
  return { ...full, ...DIFFERENCES[platform]?.(full) };
}

/** One message, or the pictures of one album. */
export type Post = readonly [ShownMessage, ...ShownMessage[]];

/** A chat's messages as a reader counts them, for whom an album is one. */
export function postsOf({ messages }: ChatView): Post[] {
  const posts: [ShownMessage, ...ShownMessage[]][] = [];
  for (const message of messages) {
    if (message.album === undefined || message.album === message.id) posts.push([message]);
    else posts.at(-1)?.push(message);
  }
  return posts;
}
