import type { ObservableInput, OperatorFunction } from 'rxjs';
import { DELIVER_OPTIONS, type DeliverOptions } from '../delivery/options.js';
import type { Approval, Button, ReplyEvent, ReplyInput } from '../model/index.js';
import type { Stop } from '../support/aborts.js';
import type { OptionNames } from '../support/knownOptions.js';
import type { Options } from '../support/options.js';
import type { ListenerOptions } from '../support/replyListeners.js';
import type { ConfigKeys } from './blockNotes.js';
import type { ReplyOptions } from './fitReply.js';

export type ChangeText = (text: string, index: number) => string | ObservableInput<string>;

/** Words the question for a request. `text` is Markdown. */
export type AskApproval = (approval: Approval) => { readonly text: string; readonly buttons?: readonly Button[] };

export type ShapeOptions = ReplyOptions &
  ListenerOptions &
  Options<{
    /** Stops the model when it aborts or emits. What the model wrote still leaves, without pauses. */
    signal: Stop;
    /** A model that is silent this long while no tool runs fails the reply. In `sendReply`, 600,000 by default. */
    stallMs: number;
    /** The same while a tool runs. Default: an hour, or `stallMs` if that is longer. */
    toolStallMs: number;
    /** An operator on events, such as `finalAnswerOnly()`. It runs after the built-in filters, and behind the stop. */
    filter: OperatorFunction<ReplyEvent, ReplyInput>;
    /** The function of `mapText`. No text or label shows before it has passed, in any mode. */
    transform: ChangeText;
    /** `stop`, the default, stops a model that repeats itself without end, as `stopLoops` does. `allow` lets it go on. */
    loops: 'stop' | 'allow';
    /** Asks the reader about each request for approval on which the reply ends. Without it, the bot gets a note. */
    approval: AskApproval;
    /** `cite`, the default, marks and lists the reply's sources. `off` drops them. */
    sources: 'cite' | 'off';
    /** What becomes of a code block that fits no message: `split`, the default, or a `file` named for its language. */
    longCode: 'split' | 'file';
    /** From `planReply`, so that a note names the key that is in force. */
    keys: ConfigKeys;
  }>;

/** `streamReply`, `deliver` and `sendTo` know the same names, so that one object, or a plan, serves all three. */
export const REPLY_OPTIONS: OptionNames<
  ShapeOptions & DeliverOptions & { attach: unknown; humanDelay: unknown; notes: unknown }
> = {
  mode: true,
  blocks: true,
  coalesce: true,
  chunk: true,
  draft: true,
  humanDelay: true,
  approval: true,
  reading: true,
  toolStallMs: true,
  filter: true,
  transform: true,
  loops: true,
  sources: true,
  longCode: true,
  attach: true,
  keys: true,
  notes: true,
  ...DELIVER_OPTIONS,
};
