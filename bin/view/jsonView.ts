import type { Output } from '../command.js';
import { printable } from '../printable.js';
import type { View } from './view.js';

/** One line of JSON for each update. */
export const jsonView = (stdout: Output): View => ({
  show: (arrival) => stdout.write(`${printable(JSON.stringify(arrival))}\n`),
});
