import { defer, distinct, finalize, mergeMap, noop, repeat, timer } from 'rxjs';
import type { Options } from '../../support/options.js';
import type { TurnNews, Turns } from '../sharedTurns.js';
import { checkRedis, type RedisClient, type RedisSettings } from './client.js';
import { Link } from './link.js';
import { Queues, STANDING } from './queues.js';

export type RedisTurnsOptions = Options<RedisSettings>;

/** Longer than the budget's, since a reply that gives up too soon mixes its messages with another's. */
const DEFAULT_TIMEOUT_MS = 2000;
/** Each open reply asks this often. To be told instead would take a second connection. */
const ASK_EVERY_MS = 200;

const LOST_TURN = {
  code: 'turns-local',
  message:
    'The reply lost its turn in Redis, which was away or restarted, or this process stalled for five seconds. ' +
    "Its messages may mix with another reply's.",
} as const;

let processId: string | undefined;
let replies = 0;

/** The id is not made at import, where workerd allows no random numbers. */
const nextId = (): string => `${(processId ??= crypto.randomUUID())}:${++replies}`;

/**
 * Makes `overlap: 'wait'` and `'interrupt'` work among the processes of one bot. Make one for each process. A turn is a
 * lease, so a process that dies frees its chats within five seconds. While Redis is away, replies take turns within
 * their own process, each with a `turns-local` note.
 *
 * @example
 * const turns = redisTurns(redis);
 * await sendReply(source, chat, { overlap: 'interrupt', turns });
 */
export function redisTurns(client: RedisClient, options: RedisTurnsOptions = {}): Turns {
  const { keyPrefix, timeoutMs } = checkRedis(client, options, DEFAULT_TIMEOUT_MS);
  const queues = new Queues(client, keyPrefix);
  const link = new Link(queues, timeoutMs, { code: 'turns-local', meanwhile: 'replies take turns' });

  return {
    join: (conversation, { interrupts, ...user }) =>
      defer(() => {
        const place = { conversation, id: nextId() };
        let hasAsked = false;
        const renew = (): Promise<number> => {
          hasAsked = true;
          return queues.renew(place);
        };
        return link.ask(renew, user).pipe(
          repeat({ delay: () => timer(ASK_EVERY_MS, user.scheduler) }),
          distinct(),
          mergeMap((standing, index): TurnNews[] => {
            if (standing !== STANDING.behind) return [standing === STANDING.first ? 'first' : 'interrupted'];
            // This is not part of joining, because a client keeps its commands while offline. It could send that one
            // long after this reply has gone on without Redis, and so stop a newer reply.
            if (interrupts && index === 0) link.tell(() => queues.interrupt(place));
            // It had its turn, and now finds another reply in front.
            if (index > 0) user.onNote(LOST_TURN);
            return [];
          }),
          // Sent even while Redis is away, so that it follows a command to join that the client still keeps.
          finalize(() => hasAsked && void queues.leave(place).catch(noop)),
        );
      }),
  };
}
