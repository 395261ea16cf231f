import type { DeliveryEvent, EventDetails } from '../model/deliveryEvents.js';
import type { Note } from '../model/notes.js';
import { listener, matching, type Options } from './options.js';

export type ListenerOptions = Options<{
  /** Told why the reply went the way it did, such as of a failure that was absorbed. */
  onNote: (note: Note) => unknown;
  /** Told of each call, wait, message and note, for logs and metrics. The last event is `settled`. */
  onEvent: (event: DeliveryEvent) => unknown;
  /** The `reply` of each event. By default, each subscription has a random one. */
  replyId: string;
}>;

/** Where one reply reports. Neither function throws. */
export interface ReplyListeners {
  /** Missing when nobody listens, so that `onEvent?.({ … })` builds nothing. */
  readonly onEvent: ((details: EventDetails) => void) | undefined;
  /** Tells the user's `onNote`, and `onEvent` too. */
  readonly onNote: (note: Note) => void;
}

/** Checks the options now, and returns a function that makes the listeners of one subscription. */
export function replyListeners(options: ListenerOptions, conversation?: string): () => ReplyListeners {
  const { replyId } = options;
  if (replyId !== undefined) matching('replyId', replyId, /\S/, 'a string that is not blank');
  const tellNote = listener('onNote', options.onNote);
  if (options.onEvent === undefined) return () => ({ onEvent: undefined, onNote: tellNote });
  const tellEvent = listener('onEvent', options.onEvent);

  return () => {
    const ids = { reply: replyId ?? crypto.randomUUID(), ...(conversation !== undefined && { conversation }) };
    let hasSettled = false;
    const onEvent = (details: EventDetails): void => {
      // A shared budget can find Redis down after the reply's end, and `settled` must stay the last event.
      if (hasSettled) return;
      hasSettled = details.type === 'settled';
      tellEvent({ ...details, ...ids });
    };
    const onNote = (note: Note): void => {
      onEvent({ type: 'note', ...note });
      tellNote(note);
    };
    return { onEvent, onNote };
  };
}
