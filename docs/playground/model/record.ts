import { tap, VirtualTimeScheduler } from 'rxjs';
import type { MonoTypeOperatorFunction, Observable } from 'rxjs';
import { deliver, parseConfig, planReply, replyStages } from 'rxjs-reply';
import type { DeliveryEvent, Note, Plan, Update } from 'rxjs-reply';
import type { ChatView } from 'rxjs-reply/testing';
import { configText } from './configText.js';
import { eventMarbles, toMarble } from './marble.js';
import type { Marble, Row, Value } from './marble.js';
import { notesOf } from './notes.js';
import type { PageNote } from './notes.js';
import { pipeText } from './pipeText.js';
import { FieldError, REPLY_FIELD } from './problems.js';
import { buttonsOf, chatOf, modelOf } from './scene.js';
import type { FormSettings } from './settings.js';

// The page's limits, not the library's: every step of a reply is kept and drawn.
const MOST_CHARS = 30_000;
const MOST_MESSAGES = 300;

/** All that happened to one reply, with times in milliseconds. */
export interface Recording {
  readonly settings: FormSettings;
  readonly plan: Plan;
  readonly rows: readonly Row[];
  readonly views: readonly { readonly at: number; readonly view: ChatView }[];
  readonly duration: number;
  readonly notes: readonly PageNote[];
  readonly pipe: string;
  readonly config: string;
}

/** Runs the library on a virtual clock, so that the page can play, pause and rewind the result. Bad settings throw. */
export function record(settings: FormSettings): Recording {
  checkReply(settings.reply);
  const clock = new VirtualTimeScheduler();
  const chat = chatOf(settings, clock);
  const config = configText(settings);
  const plan = planReply(parseConfig(config), chat);
  const buttons = buttonsOf(settings);

  const stop = new AbortController();
  if (settings.stopAt !== undefined) clock.schedule(() => stop.abort(), settings.stopAt);
  const told: Note[] = [];
  const onNote = (note: Note): void => void told.push(note);
  // Stop records the reply anew, so natural pauses must come out as they did before.
  const humanDelay = plan.humanDelay && { ...plan.humanDelay, random: repeatable() };
  const stages = replyStages(chat, { ...plan, humanDelay, signal: stop.signal, onNote }, clock);

  const rows: Row[] = [];
  const watch = <T>(name: string): MonoTypeOperatorFunction<T> => {
    const marbles: Marble[] = [];
    rows.push({ name, marbles });
    return tap((value) => marbles.push(toMarble(value as Value, clock.now())));
  };
  const calls: Marble[] = [];
  const onEvent = (event: DeliveryEvent): void => void calls.push(...eventMarbles(event, clock.now()));
  const views: Recording['views'][number][] = [];
  chat.views.subscribe((view) => views.push({ at: clock.now(), view }));

  const errors: unknown[] = [];
  let duration = 0;
  const model: Observable<unknown> = modelOf(settings, clock).pipe(watch('model'));
  const updates = stages.reduce((source, { name, operator }) => source.pipe(operator, watch(name)), model);
  (updates as Observable<Update>)
    .pipe(
      deliver(chat, { buttons, onNote, onEvent }, clock),
      watch('deliver'),
      tap(() => checkCount(chat.view(), settings, plan)),
    )
    .subscribe({ error: (error) => errors.push(error), complete: () => (duration = clock.now()) });
  clock.flush();
  if (errors.length > 0) throw errors[0];

  return {
    settings,
    plan,
    rows: [...rows, { name: 'onEvent', marbles: calls }],
    views,
    duration: Math.max(1, Math.ceil(duration)),
    notes: notesOf({ settings, plan, rows, told }),
    pipe: pipeText(stages, settings.platform, buttons),
    config,
  };
}

/** Steps of the golden ratio, which spread evenly between 0 and 1. */
function repeatable(): () => number {
  let draws = 0;
  return () => ((++draws * (1 + Math.sqrt(5))) / 2) % 1;
}

function checkReply(reply: string): void {
  if (reply.trim() === '') throw new FieldError(REPLY_FIELD, 'The reply is empty. Paste one, or pick a sample.');
  if (reply.length > MOST_CHARS) {
    const message = `The reply has ${reply.length} characters, and this page plays ${MOST_CHARS}. Shorten it.`;
    throw new FieldError(REPLY_FIELD, message);
  }
}

/** The field at fault is the one that would make the most messages alone. */
function checkCount({ messages }: ChatView, { reply }: FormSettings, { mode, chunk, coalesce }: Plan): void {
  if (messages.length <= MOST_MESSAGES) return;
  const [, label] = (
    [
      [reply.length / chunk.textChunkLimit, 'Message limit'],
      [reply.split('\n').length / chunk.maxLinesPerMessage, 'Line limit'],
      [mode === 'blocks' ? reply.length / Math.max(1, coalesce.minChars) : 0, 'Shortest merge'],
    ] as [number, string][]
  ).reduce((most, next) => (next[0] > most[0] ? next : most));
  throw new FieldError(label, `${label} makes over ${MOST_MESSAGES} messages, too many to draw. Raise it.`);
}
