import { Queue, Worker, type ConnectionOptions, type Job } from 'bullmq';
import { from, lastValueFrom, toArray } from 'rxjs';
import { deliver, DeliveryError, type Message, type ReplyFile, type Transport } from 'rxjs-reply';

/** JSON cannot hold bytes, so a file's `data` is stored as base64. */
export type StoredMessage = Omit<Message, 'file'> & { file?: Omit<ReplyFile, 'data'> & { data: string } };

export const toStored = ({ file, ...message }: Message): StoredMessage =>
  file ? { ...message, file: { ...file, data: Buffer.from(file.data).toString('base64') } } : message;

export const fromStored = ({ file, ...message }: StoredMessage): Message =>
  file ? { ...message, file: { ...file, data: Buffer.from(file.data, 'base64') } } : message;

export interface Later<Address> {
  /** `address` is whatever `chatOf` needs to find the chat again, as JSON and without a token. */
  add(address: Address, undelivered: readonly Message[]): Promise<void>;
  /** Waits for the job in progress. */
  close(): Promise<void>;
}

/** Keeps undelivered messages in BullMQ, and sends those that this process or an earlier one has left there. */
export function sendLater<Address>(
  connection: ConnectionOptions,
  chatOf: (address: Address) => Transport,
  delay = 10_000,
): Later<Address> {
  type Rest = { address: Address; messages: StoredMessage[] };

  async function send(job: Job<Rest>): Promise<void> {
    const { address, messages } = job.data;
    try {
      await lastValueFrom(from(messages.map(fromStored)).pipe(deliver(chatOf(address)), toArray()));
    } catch (error) {
      // The next attempt must not repeat the messages that have arrived.
      if (error instanceof DeliveryError) await job.updateData({ address, messages: error.undelivered.map(toStored) });
      throw error;
    }
  }

  const queue = new Queue('undelivered', { connection });
  const worker = new Worker('undelivered', send, { connection });
  const options = { delay, attempts: 5, backoff: { type: 'exponential', delay }, removeOnComplete: true };
  return {
    async add(address, undelivered) {
      const rest: Rest = { address, messages: undelivered.map(toStored) };
      if (undelivered.length > 0) await queue.add('rest', rest, options);
    },
    async close() {
      await worker.close();
      await queue.close();
    },
  };
}
