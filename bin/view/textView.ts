import type { Screen } from '../screen.js';
import { styledText } from './styledText.js';
import type { Arrival, View } from './view.js';

const GUTTER = '│ ';

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
export const counted = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Each message under a heading with its time and size, the draft below them, and a closing line of totals. */
export function textView(screen: Screen, unit: string): View {
  let messages = 0;
  let drafts = 0;
  let firstMs: number | undefined;
  let lastMs = 0;

  const heading = (title: string, { atMs, size }: Arrival): string[] =>
    screen.wrap(`┌ ${title} · ${atMs === undefined ? '' : `${seconds(atMs)} · `}${counted(size, unit)}`);

  const body = (arrival: Arrival): string[] =>
    screen.wrap(styledText(arrival, screen), GUTTER.length).map((row) => screen.paint('dim', GUTTER) + row);

  const showDraft = (draft: Arrival): void => {
    if (screen.liveRows === 0) return;
    const top = heading('draft', draft).map((row) => screen.paint('yellow', row));
    // A draft too tall for the screen keeps its heading and its end, where the writing is.
    screen.preview([...top, ...body(draft).slice(Math.min(-1, top.length - screen.liveRows))]);
  };

  const showMessage = (message: Arrival): void => {
    const top = heading(`message ${messages}`, message).map((row) => screen.paint('green', row));
    screen.print([...top, ...body(message), '']);
  };

  return {
    show(arrival) {
      firstMs ??= arrival.atMs;
      lastMs = arrival.atMs ?? 0;
      if (arrival.type === 'draft') {
        drafts += 1;
        showDraft(arrival);
      } else {
        messages += 1;
        showMessage(arrival);
      }
    },
    end() {
      if (messages + drafts === 0) return screen.print(['No messages: the reply is blank.']);
      const sent = counted(messages, 'message') + (drafts > 0 ? ` and ${counted(drafts, 'draft')}` : '');
      const times = firstMs === undefined ? '' : ` First text at ${seconds(firstMs)}, last at ${seconds(lastMs)}.`;
      screen.print(screen.wrap(`${sent}.${times}`));
    },
  };
}
