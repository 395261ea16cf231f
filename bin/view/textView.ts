import type { Button, Content, CutReason } from '../../index.js';
import { onlyPartOf } from '../../lib/blocks/inTurnUnlessVoid.js';
import { isPicture } from '../../lib/model/index.js';
import { counted } from '../counted.js';
import type { Screen } from '../screen.js';
import { cutLine } from './cutLine.js';
import { styledText } from './styledText.js';
import type { Arrival, View } from './view.js';

const GUTTER = '│ ';

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
const buttonLine = (button: Button): string =>
  `[ ${button.label} ] ${'url' in button ? `<${button.url}>` : button.data}`;

/** Each message under a heading with its time and size, the draft below them, and a closing line of totals. */
export function textView(screen: Screen, unit: string): View {
  let messages = 0;
  let drafts = 0;
  let firstMs: number | undefined;
  let lastMs = 0;
  let isAfterPicture = false;
  /** The last messages, if they are all of one text part that can still be reset. */
  let open: { part: number | undefined; from: number } = { part: undefined, from: 1 };

  const heading = (title: string, { atMs, size }: Arrival, amount = counted(size, unit)): string[] =>
    screen.wrap(`┌ ${title} · ${atMs === undefined ? '' : `${seconds(atMs)} · `}${amount}`);

  const body = (content: Content): string[] =>
    screen.wrap(styledText(content, screen), GUTTER.length).map((row) => screen.paint('dim', GUTTER) + row);

  const showDraft = (draft: Arrival): void => {
    if (screen.liveRows === 0) return;
    const top = heading('draft', draft).map((row) => screen.paint('yellow', row));
    // A draft too tall for the screen keeps its heading and its end, where the writing is.
    screen.preview([...top, ...body(draft).slice(Math.min(-1, top.length - screen.liveRows))]);
  };

  const showBox = (top: readonly string[], content: Content, cut?: CutReason): void => {
    const bottom = cut ? screen.wrap(`└ ${cutLine(cut, unit)}`).map((row) => screen.paint('dim', row)) : [];
    screen.print([...top.map((row) => screen.paint('green', row)), ...body(content), ...bottom, '']);
  };

  const showButtons = (buttons: readonly Button[]): void =>
    showBox(['┌ buttons'], { text: buttons.map(buttonLine).join('\n') });

  const showMessage = (message: Arrival & { type: 'message' }): void => {
    const { file, isCaption, cut } = message;
    const isInAlbum = isAfterPicture && isPicture(file);
    if (!isCaption) isAfterPicture = isPicture(file);
    if (!file) return showBox(heading(`message ${messages}${isCaption ? ' · caption' : ''}`, message), message, cut);
    const kind = isInAlbum ? 'file, in an album with the last' : (file.as ?? 'file');
    const top = heading(`message ${messages} · ${kind}`, message, counted(file.data.length, 'byte'));
    showBox(top, { text: `${file.name} (${file.mediaType})` });
  };

  const takeBack = (part: number): void => {
    if (part !== open.part) return;
    const which = open.from === messages ? `Message ${messages} is` : `Messages ${open.from} to ${messages} are`;
    screen.print([...screen.wrap(`${which} removed: the model took that text back.`), '']);
  };

  return {
    show(arrival) {
      firstMs ??= arrival.atMs;
      lastMs = arrival.atMs ?? 0;
      if (arrival.voids !== undefined) takeBack(arrival.voids);
      if (arrival.type === 'draft') {
        drafts += 1;
        showDraft(arrival);
      } else if (arrival.buttons) showButtons(arrival.buttons);
      else {
        messages += 1;
        const part = onlyPartOf(arrival);
        if (part !== open.part) open = { part, from: messages };
        showMessage(arrival);
      }
    },
    end(buttons) {
      if (messages + drafts === 0) return screen.print(['No messages: the reply is blank.']);
      if (buttons.length > 0) showButtons(buttons);
      const sent = counted(messages, 'message') + (drafts > 0 ? ` and ${counted(drafts, 'draft')}` : '');
      const times = firstMs === undefined ? '' : ` First text at ${seconds(firstMs)}, last at ${seconds(lastMs)}.`;
      screen.print(screen.wrap(`${sent}.${times}`));
    },
  };
}
