import type { ReplyInput } from '../model/index.js';
import { join, joinable, type CreateMachine, type Gate, type Joinable } from '../support/join.js';
import type { Machine } from '../support/operate.js';

/** A source that never yields to a timer must still meet the limit on a text part. */
const MOST_GATHERED = 4096;

/**
 * Puts a gate in front of a machine. While the machine keeps it closed, tokens stop there, and go on as one when it
 * opens or anything else comes. With thousands of open replies, each object that a token passes is a cache miss.
 */
export const gatherTokens = <Out>(create: CreateMachine<ReplyInput, Out>): Joinable<ReplyInput, Out> =>
  joinable((outlet) => {
    const gatherer = new Gatherer();
    return join<ReplyInput, ReplyInput, Out>(({ emit }) => Object.assign(gatherer, { emit }), create)(outlet, gatherer);
  });

class Gatherer implements Machine<ReplyInput>, Gate {
  private isClosed = false;
  private text = '';
  emit: (input: ReplyInput) => void = () => {};

  next(input: ReplyInput): void {
    const token = typeof input === 'object' && input?.type === 'text_delta' ? input.text : input;
    if (this.isClosed && typeof token === 'string' && this.text.length < MOST_GATHERED) this.text += token;
    else {
      this.flush();
      this.emit(input);
    }
  }

  flush(): void {
    const { text } = this;
    this.text = '';
    if (text !== '') this.emit(text);
  }

  close(): void {
    this.isClosed = true;
  }

  open(): void {
    this.isClosed = false;
    this.flush();
  }
}
