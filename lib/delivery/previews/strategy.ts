import * as E from 'fp-ts/lib/Either.js';
import { EMPTY } from 'rxjs';
import type { Observable } from 'rxjs';
import type { Note } from '../../model/notes.js';
import type { Draft, Message } from '../../model/messages.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { send } from '../calls/send.js';
import type { Receipt } from '../../model/transport.js';

/** What to do after a try at showing a draft: nothing, or another try at once or in a moment. */
export type Verdict = 'done' | 'again' | 'soon';

/** One way to show a message while it is being written. Each step makes its calls one after another. */
export interface Preview {
  /** What it is called in a note. */
  readonly name: string;
  /** Whether the reader can see it now. */
  readonly isVisible: boolean;
  /** Whether the chat holds, or may hold, a message that only this preview can finish. */
  readonly holdsMessage?: boolean;
  /** Whether a send had no answer and can still be repeated safely, which should be done before that lapses. */
  readonly isInDoubt?: boolean;
  /** Whether a call is in flight whose result `close` needs, so that it must be awaited even if the reply is left. */
  readonly isOpening?: boolean;
  /** How long it may stand before it must be shown again. */
  readonly refreshMs?: number;
  /** Makes at most one call towards showing the newest draft, which it reads only when the call's turn has come. */
  show(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>>;
  /** Puts the message in the preview's place. */
  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>>;
  /** Leaves nothing open, and nothing that only told of work in progress. */
  close(): Observable<unknown>;
}

export const DONE: Outcome<'done'> = E.right('done');
export const AGAIN: Outcome<'again'> = E.right('again');

export const UNCONFIRMED: Note = {
  code: 'preview-left',
  message: 'A preview was sent with no answer, and may be in the chat.',
};

export const noPreview = (caller: Caller): Preview => ({
  name: 'no preview',
  isVisible: false,
  show: () => EMPTY,
  finish: (message, reply) => send(caller, message, reply),
  close: () => EMPTY,
});
