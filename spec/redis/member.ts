import { setTimeout } from 'node:timers/promises';
import { asyncScheduler, firstValueFrom } from 'rxjs';
import { onTestFinished } from 'vitest';
import type { Rate } from '../../lib/model/transport.js';
import { redisBudget } from '../../lib/delivery/redis/index.js';
import type { RedisBudgetOptions, RedisClient } from '../../lib/delivery/redis/index.js';
import type { Note } from '../../lib/model/notes.js';

/** A time-out that a busy machine does not reach by accident. */
export const PATIENT = { timeoutMs: 20_000 };

/** A rate whose slots do not come back within a test. */
export const hourly = (calls: number, key = 'bot'): Rate => ({ key, calls, perMs: 3_600_000 });

/** Time in which a call that was wrongly let through would have started. */
export const settle = () => setTimeout(300);

export function newReply() {
  const notes: Note[] = [];
  return { notes, scheduler: asyncScheduler, onNote: (note: Note) => void notes.push(note) };
}

/** One budget on its own connection, as a process has. */
export function member({ client }: { client: RedisClient }, options: RedisBudgetOptions = PATIENT) {
  const budget = redisBudget(client, options);
  const reply = newReply();
  return {
    notes: reply.notes,
    pause: (key: string, ms: number) => budget.pause([key], ms, reply),
    /** A call that ends as soon as it starts. Gives that time. */
    async call(rates: Rate[], urgent = true, user = reply) {
      await firstValueFrom(budget.acquire(rates, urgent, user));
      return Date.now();
    },
    /** A call that lasts until it is ended. */
    open(rates: Rate[], urgent = true, user = reply) {
      const call = { started: false, end: () => subscription.unsubscribe() };
      const subscription = budget.acquire(rates, urgent, user).subscribe(() => (call.started = true));
      onTestFinished(call.end);
      return call;
    },
  };
}
