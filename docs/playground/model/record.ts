import { merge, tap, VirtualTimeScheduler } from 'rxjs';
import type { MonoTypeOperatorFunction } from 'rxjs';
import { deliver, parseConfig, planReply, streamReply } from 'rxjs-reply';
import type { Note, Plan, ReplyInput, Update } from 'rxjs-reply';
import { memoryTransport, streamTokens } from 'rxjs-reply/testing';
import type { ChatView } from 'rxjs-reply/testing';
import { pipeJoined } from '../../../lib/reply/stage.js';
import { replyStages } from '../../../operators/streamReply.js';
import { configText } from './configText.js';
import { toMarble } from './marble.js';
import type { Marble, Value } from './marble.js';
import { pipeText } from './pipeText.js';
import { PLATFORMS } from './settings.js';
import type { FormSettings } from './settings.js';

// The page's limits, not the library's: every step of a reply is kept and drawn.
const MOST_CHARS = 30_000;
const MOST_MESSAGES = 300;

export interface Row {
  readonly name: string;
  readonly marbles: readonly Marble[];
}

/** All that happened to one reply, with times in milliseconds. */
export interface Recording {
  readonly settings: FormSettings;
  readonly plan: Plan;
  readonly rows: readonly Row[];
  readonly views: readonly { readonly at: number; readonly view: ChatView }[];
  readonly duration: number;
  readonly notes: readonly Note[];
  readonly pipe: string;
  readonly config: string;
}

/** Runs the library on a virtual clock, so that the page can play, pause and rewind the result. Bad settings throw. */
export function record(settings: FormSettings): Recording {
  const { reply, platform, tokensPerSecond } = settings;
  checkReply(reply);
  const clock = new VirtualTimeScheduler();
  const preview = platform === 'telegram' && settings.chat === 'private' ? 'draft' : undefined;
  const chat = memoryTransport({ channel: PLATFORMS[platform], chat: settings.chat }, { preview }, clock);
  const config = configText(settings);
  const plan = planReply(parseConfig(config), chat);
  const stages = replyStages(chat, plan, clock);
  const tokens = streamTokens(reply, { tokensPerSecond }, clock);

  const rows: Row[] = [];
  const watch = <T>(name: string): MonoTypeOperatorFunction<T> => {
    const marbles: Marble[] = [];
    rows.push({ name, marbles });
    return tap((value) => marbles.push(toMarble(value as Value, clock.now())));
  };
  const receipts = tokens.pipe(
    watch('model'),
    pipeJoined<ReplyInput, Update>(stages.flatMap(({ name, operator }) => [operator, watch(name)])),
    deliver(chat, {}, clock),
    watch('deliver'),
  );

  const views: Recording['views'][number][] = [];
  chat.views.subscribe((view) => views.push({ at: clock.now(), view }));
  const notes = [...plan.notes];
  const errors: unknown[] = [];
  let duration = 0;
  merge(
    receipts.pipe(tap({ next: () => checkCount(chat.view()), complete: () => (duration = clock.now()) })),
    // Only streamReply can say why blocks did not arrive bit by bit.
    tokens.pipe(streamReply(chat, { ...plan, onNote: (note) => notes.unshift(note) }, clock)),
  ).subscribe({ error: (error) => errors.push(error) });
  clock.flush();
  if (errors.length > 0) throw errors[0];

  return {
    settings,
    plan,
    rows,
    views,
    duration: Math.ceil(duration),
    notes,
    pipe: pipeText(stages, platform),
    config,
  };
}

function checkReply(reply: string): void {
  if (reply.trim() === '') throw new RangeError('The reply is empty. Paste one, or pick a sample.');
  if (reply.length > MOST_CHARS) {
    throw new RangeError(`The reply has ${reply.length} characters, and this page plays ${MOST_CHARS}. Shorten it.`);
  }
}

function checkCount({ messages }: ChatView): void {
  if (messages.length > MOST_MESSAGES) {
    throw new RangeError(`This makes over ${MOST_MESSAGES} messages, too many to draw. Raise the sizes.`);
  }
}
