// A worker thread that makes a reply's messages, and posts each to the main thread as JSON.
import { parentPort, workerData } from 'node:worker_threads';
import { from } from 'rxjs';
import { streamReply, telegram } from '../../index.js';

await from(workerData.tokens)
  .pipe(streamReply(telegram, workerData.options))
  .forEach((update) => parentPort.postMessage(JSON.stringify(update)));
parentPort.postMessage(null);
