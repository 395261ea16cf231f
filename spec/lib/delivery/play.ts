// Runs `deliver` on virtual time against a scripted transport, and writes down what happens.
import { defer, map, NEVER, subscribeOn, tap, timer } from 'rxjs';
import type { SchedulerLike } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect } from 'vitest';
import { plainText } from '../../../index.js';
import type {
  CallName,
  Content,
  DeliverOptions,
  DeliveryEvent,
  Failure,
  Receipt,
  SendOptions,
  Transport,
  Update,
} from '../../../index.js';
import type { DeliveryResult } from '../../../lib/delivery/hooks.js';
import type { EventDetails } from '../../../lib/model/index.js';
import { deliverWith } from '../../../operators/deliver.js';
import { draft, message } from '../../support/marbles.js';

const CALL_MS = 2;

/** A failure, a success after so many milliseconds, or no answer at all. */
export type Answer = Failure | Exclude<Failure['kind'], 'wait'> | number | 'hang';
export const OK = CALL_MS;
export const wait = (ms: number): Failure => ({ kind: 'wait', ms });
export const times = (count: number, answer: Answer) => Array<Answer>(count).fill(answer);

export interface Script {
  /** What the transport has beside `send`. */
  has?: ('editing' | 'draft' | 'stream' | 'typing' | 'upload' | 'buttons' | 'mention' | 'cards')[];
  whole?: 'extends' | 'revises';
  maxEdits?: number;
  /** The answers to each kind of call, in turn. Calls past these succeed. */
  answers?: Partial<Record<CallName, Answer[]>>;
  transport?: Partial<Transport>;
}

/** Every call takes 2 ms unless scripted, and is logged as `time name arguments`. Ids count up from #1. */
export function scripted(
  { has = [], whole, maxEdits, answers = {}, transport: overrides }: Script,
  scheduler: SchedulerLike,
) {
  const log = {
    calls: [] as string[],
    sends: [] as (SendOptions & Content)[],
    nonces: [] as string[],
    aborted: [] as string[],
  };
  const unused = structuredClone(answers);
  let ids = 0;

  const call = (name: CallName, ...args: string[]) =>
    defer(() => {
      log.calls.push([scheduler.now(), name, ...args].join(' '));
      const answer = unused[name]?.shift() ?? OK;
      let answered = false;
      const due = answer === 'hang' ? NEVER : timer(typeof answer === 'number' ? answer : CALL_MS, scheduler);
      return due.pipe(
        map(() => {
          answered = true;
          const isNew = ['send', 'startStream', 'upload'].includes(name) || args[0] === 'new';
          if (typeof answer === 'number') return { id: isNew ? `#${++ids}` : '' };
          throw typeof answer === 'string' ? { kind: answer, reason: `It said ${answer}.` } : answer;
        }),
        tap({ unsubscribe: () => answered || log.aborted.push(`${scheduler.now()} ${name}`) }),
      );
    });

  const abilities = {
    editing: {
      edit: (id, { text }, { nonce }) => (log.nonces.push(nonce), call('edit', id, text)),
      remove: (id, { nonce }) => (log.nonces.push(nonce), call('remove', id)),
      maxEdits,
    },
    draft: { key: 'chat', everyMs: 20_000, show: ({ text }) => call('draft', text) },
    stream: {
      start: (text) => call('startStream', text),
      append: (id, text) => call('appendStream', id, JSON.stringify(text)),
      stop: (id, content) => call('stopStream', id, ...(content ? [content.text] : [])),
      whole,
      ...(has.includes('cards') && {
        tools: (id, changed) =>
          call('streamTools', id ?? 'new', ...changed.map(({ name, done }) => name + (done ? '✓' : '…'))),
      }),
    },
    typing: { everyMs: 4000, show: () => call('typing') },
    upload: ({ name }, { asDocument }) => call('upload', name + (asDocument ? ' as a document' : '')),
    buttons: { check: () => {}, add: (id, { text }) => call('buttons', id, text) },
    mention: { add: (content) => ({ ...content, text: `@ann ${content.text}` }) },
  } satisfies Partial<Transport>;

  const transport: Transport = {
    channel: plainText,
    chat: 'private',
    send: (content, options) => {
      log.sends.push({ ...content, ...options });
      return call('send', content.text + (options.buttons ? ' + buttons' : ''));
    },
    classify: (error) => error as Failure,
    ...Object.fromEntries(has.flatMap((name) => (name === 'cards' ? [] : [[name, abilities[name]]]))),
    ...overrides,
  };
  return { transport, log };
}

/** `a` is a draft of the text "a" and `A` the message with that text, and so on. `w` is a status, `P` a picture and `F` another file. */
const UPDATES: Record<string, Update> = {
  ...Object.fromEntries(
    ['a', 'b', 'c', 'd'].flatMap((text) => [
      [text, draft(text)],
      [text.toUpperCase(), message(text)],
    ]),
  ),
  w: { ...draft('Working'), status: true },
  P: { ...message('p.png'), file: { name: 'p.png', mediaType: 'image/png', data: new Uint8Array(100) } },
  F: { ...message('f.csv'), file: { name: 'f.csv', mediaType: 'text/csv', data: new Uint8Array(100) } },
};

export interface Scene extends Script {
  values?: Record<string, Update>;
  options?: DeliverOptions;
  startAt?: number;
  signalAt?: number;
  unsubscribeAt?: number;
  cancelAt?: number;
}

/** Plays several replies on one clock. Each gives its calls, its receipts as `id text` and how it ended. */
export function playTogether(...replies: [diagram: string, scene: Scene][]) {
  const scheduler = new TestScheduler((actual, expected) => expect(actual).toEqual(expected));
  const reports = scheduler.run(({ cold }) =>
    replies.map(([diagram, { values, options, startAt, signalAt, unsubscribeAt, cancelAt, ...script }]) => {
      const { transport, log } = scripted(script, scheduler);
      const report = {
        ...log,
        receipts: [] as string[],
        notes: [] as string[],
        /** Without the ids of the reply and its conversation. */
        events: [] as EventDetails[],
        result: undefined as DeliveryResult | undefined,
        settled: undefined as { at: number; seen: string; stopped: boolean } | undefined,
        ending: 'open',
        error: undefined as any,
        sourceOpenedAt: NaN,
        sourceLeftAt: NaN,
      };
      const onNote = ({ code }: { code: string }) => report.notes.push(code);
      const onEvent = ({ reply: _reply, conversation: _conversation, ...event }: DeliveryEvent) => {
        report.events.push(event);
        if (event.type === 'settled')
          report.settled = { at: scheduler.now(), seen: event.seen, stopped: event.stopped };
      };
      const onEnd = (result: DeliveryResult) => (report.result = result);
      const abortAt = (ms: number | undefined) => {
        const controller = new AbortController();
        if (ms !== undefined) scheduler.schedule(() => controller.abort(), ms);
        return controller.signal;
      };
      const stops = { cancel: abortAt(cancelAt), signal: abortAt(signalAt) };
      const receipts = cold(diagram, { ...UPDATES, ...values }).pipe(
        tap({
          subscribe: () => (report.sourceOpenedAt = scheduler.now()),
          finalize: () => (report.sourceLeftAt = scheduler.now()),
        }),
        deliverWith(transport, { onNote, onEvent, ...stops, ...options }, scheduler, { onEnd }),
      );
      const subscription = (
        startAt === undefined ? receipts : receipts.pipe(subscribeOn(scheduler, startAt))
      ).subscribe({
        next: ({ id, message, maybeRepeated }: Receipt) =>
          report.receipts.push(`${id} ${message.text}${maybeRepeated ? ' (maybe repeated)' : ''}`),
        error: (error: unknown) => Object.assign(report, { ending: `${scheduler.now()} error`, error }),
        complete: () => (report.ending = `${scheduler.now()} complete`),
      });
      if (unsubscribeAt !== undefined) scheduler.schedule(() => subscription.unsubscribe(), unsubscribeAt);
      return report;
    }),
  );
  // A timer left behind would have moved the clock on.
  return reports.map((report) => ({ ...report, idleAt: scheduler.now() }));
}

export const play = (diagram: string, scene: Scene = {}) => playTogether([diagram, scene])[0]!;
