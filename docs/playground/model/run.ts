import { concat, defer, EMPTY, ignoreElements, tap, timer, VirtualTimeScheduler } from 'rxjs';
import type { MonoTypeOperatorFunction, Observable } from 'rxjs';
import { deliver, replyStages } from 'rxjs-reply';
import type { DeliveryEvent, Note, Plan, Receipt, ReplyInput, Stage, Update } from 'rxjs-reply';
import type { ChatView } from 'rxjs-reply/testing';
import { NoAnswerError } from '../../../lib/filters/noAnswer.js';
import { chatOf } from './chat.js';
import { checkCount } from './limits.js';
import { eventMarbles, removedBy, toMarble } from './marble.js';
import type { Marble, Row, Value } from './marble.js';
import { buttonsOf, modelOf, optionsOf, resumedOf } from './scene.js';
import type { FormSettings } from './settings.js';

/** All that happened to one reply, with times in milliseconds. */
export interface Run {
  readonly settings: FormSettings;
  readonly plan: Plan;
  readonly stages: readonly Stage[];
  readonly rows: readonly Row[];
  readonly views: readonly { readonly at: number; readonly view: ChatView }[];
  readonly receipts: readonly Receipt[];
  /** What the operators told `onNote`. */
  readonly told: readonly Note[];
  /** How many characters each filter removed, by its name. */
  readonly removed: ReadonlyMap<string, number>;
  /** The reply failed, because the model gave nothing but reasoning. */
  readonly hasNoAnswer: boolean;
  /** When the model's last token or event came, not counting what follows an approval. */
  readonly modelEnd: number;
  readonly duration: number;
}

/** Runs the library on a virtual clock, so that the page can play, pause and rewind the result. */
export function run(settings: FormSettings, plan: Plan): Run {
  const { stopAt, answer } = settings;
  const clock = new VirtualTimeScheduler();
  const chat = chatOf(settings, clock);
  const stop = new AbortController();
  if (stopAt !== undefined) clock.schedule(() => stop.abort(), stopAt);

  const told: Note[] = [];
  const onNote = (note: Note): void => void told.push(note);
  const calls: Marble[] = [];
  const onEvent = (event: DeliveryEvent): void => void calls.push(...eventMarbles(event, clock.now()));
  const views: Run['views'][number][] = [];
  chat.views.subscribe((view) => views.push({ at: clock.now(), view }));

  // Stop records the reply anew, so natural pauses must come out as they did before.
  const humanDelay = plan.humanDelay && { ...plan.humanDelay, random: repeatable() };
  const stages = replyStages(chat, { ...optionsOf(settings, plan), humanDelay, signal: stop.signal, onNote }, clock);

  const rows = new Map(['model', ...stages.map(({ name }) => name), 'deliver'].map((name) => [name, [] as Marble[]]));
  const removed = new Map<string, number>();
  const watch = <T>(name: string): MonoTypeOperatorFunction<T> =>
    tap((value) => {
      const [at, chars] = [clock.now(), removedBy(name, value as Value)];
      if (chars > 0) removed.set(name, (removed.get(name) ?? 0) + chars);
      rows
        .get(name)
        ?.push(chars > 0 ? { at, kind: 'removed', text: `removed ${chars} characters` } : toMarble(value as Value, at));
    });

  const receipts: Receipt[] = [];
  const reply = (source: Observable<ReplyInput>, replace: readonly string[]): Observable<unknown> =>
    (
      stages.reduce<Observable<unknown>>(
        (before, { name, operator }) => before.pipe(operator, watch(name)),
        source.pipe(watch('model')),
      ) as Observable<Update>
    ).pipe(
      deliver(chat, { buttons: buttonsOf(settings), replace, onNote, onEvent }, clock),
      watch('deliver'),
      tap((receipt) => receipts.push(receipt)),
      tap(() => checkCount(chat.view(), settings, plan)),
    );

  let [modelEnd, duration] = [0, 0];
  const first = reply(modelOf(settings, clock).pipe(tap(() => (modelEnd = clock.now()))), []);
  const resumed = answer
    ? concat(
        defer(() => timer(Math.max(0, answer.at - clock.now()), clock).pipe(ignoreElements())),
        reply(resumedOf(answer.data, settings, clock), [answer.messageId]),
      )
    : EMPTY;
  const errors: unknown[] = [];
  concat(first, resumed)
    .pipe(tap({ finalize: () => (duration = clock.now()) }))
    .subscribe({ error: (error) => errors.push(error) });
  clock.flush();
  const hasNoAnswer = errors.some(
    (error) => error instanceof NoAnswerError || Object(error).cause instanceof NoAnswerError,
  );
  if (errors.length > 0 && !hasNoAnswer) throw errors[0];

  return {
    settings,
    plan,
    stages,
    rows: [
      ...readerRow(settings),
      ...[...rows].map(([name, marbles]) => ({ name, marbles })),
      { name: 'onEvent', marbles: calls },
    ],
    views,
    receipts,
    told,
    removed,
    hasNoAnswer,
    modelEnd,
    duration: Math.max(1, Math.ceil(duration)),
  };
}

/** What the reader did, if anything. */
function readerRow({ stopAt, answer }: FormSettings): Row[] {
  const marbles: Marble[] = [];
  if (stopAt !== undefined) marbles.push({ at: stopAt, kind: 'stop', text: 'Stop' });
  if (answer) marbles.push({ at: answer.at, kind: 'click', text: answer.data });
  return marbles.length > 0 ? [{ name: 'reader', marbles }] : [];
}

/** Steps of the golden ratio, which spread evenly between 0 and 1. */
function repeatable(): () => number {
  let draws = 0;
  return () => ((++draws * (1 + Math.sqrt(5))) / 2) % 1;
}
