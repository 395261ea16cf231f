import type { ReplyFile } from '../../index.js';
import type { Output } from '../command.js';
import { printable } from '../printable.js';
import type { View } from './view.js';

const described = ({ name, mediaType, as, data }: ReplyFile) => ({ name, mediaType, as, bytes: data.length });

/** One line of JSON for each update, and one for the buttons. */
export function jsonView(stdout: Output): View {
  const print = (value: object): void => void stdout.write(`${printable(JSON.stringify(value))}\n`);
  return {
    show: (arrival) =>
      print(arrival.type === 'message' && arrival.file ? { ...arrival, file: described(arrival.file) } : arrival),
    end(buttons) {
      if (buttons.length > 0) print({ type: 'buttons', buttons });
    },
  };
}
