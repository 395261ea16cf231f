/** How long a reply that is getting no message out may keep the others from sending theirs. */
const STUCK_AFTER_MS = 15_000;

/**
 * Keeps the replies of one conversation from interleaving. A reply that has messages ready joins the queue, and the
 * first in it sends all of its own before the next begins.
 */
export class SendQueue {
  /** The reply whose message is the last in the chat. */
  lastSender: object | undefined;
  /** Grows whenever a message appears or a reply leaves the queue. */
  private progress = 0;
  /** The replies in order, each with the progress that it last saw, and since when. */
  private readonly replies = new Map<object, { readonly progress: number; readonly since: number } | undefined>();

  /** Joins the queue if need be, and tells whether the reply may send now. */
  ask(reply: object, now: number): boolean {
    const { replies, progress } = this;
    const watched = replies.get(reply);
    const [first = reply] = replies.set(reply, watched).keys();
    if (first === reply) return true;
    if (watched?.progress !== progress) replies.set(reply, { progress, since: now });
    else if (now - watched.since >= STUCK_AFTER_MS) this.leave(first);
    return false;
  }

  leave(reply: object): void {
    if (this.replies.delete(reply)) this.progress += 1;
  }

  noteMessage(reply: object): void {
    this.lastSender = reply;
    this.progress += 1;
  }
}
