import { byteLength } from '../../lib/render/index.js';
import { refuse, type Button } from '../../lib/transport/index.js';
import { linkAddress } from './dialect.js';

const MOST_BUTTONS = 100;
const MOST_IN_A_ROW = 8;
const MOST_DATA_BYTES = 64;
/** About as many characters as a phone shows in a row, whose buttons all get the same width. */
const ROW_WIDTH = 32;

/** The rows of an inline keyboard. */
export type Rows = readonly (readonly object[])[];

/** `others` are the rows that the message has anyway. */
export function checkButtons(buttons: readonly Button[], others: Rows): void {
  const room = MOST_BUTTONS - others.flat().length;
  if (buttons.length > room) refuse('The number of buttons', `at most ${room} on Telegram`, buttons.length);
  for (const [index, button] of buttons.entries()) {
    const name = `buttons[${index}]`;
    if (button.label.trim() === '') refuse(`${name}.label`, 'some text', button.label);
    if ('url' in button) {
      // The address is not shown, since it may be signed.
      if (!linkAddress(button.url) && !/^tg:\/\/\w/.test(button.url)) {
        throw new RangeError(`${name}.url must be a tg:// link, or a web address whose host has a dot.`);
      }
    } else if (button.data === '' || byteLength(button.data) > MOST_DATA_BYTES) {
      refuse(`The size of ${name}.data`, `1 to ${MOST_DATA_BYTES} bytes on Telegram`, byteLength(button.data));
    }
  }
}

/** As many to a row as leaves the longest label whole. */
export function rowsOf(buttons: readonly Button[]): Rows {
  const longest = Math.max(1, ...buttons.map(({ label }) => label.length));
  const perRow = Math.max(1, Math.min(MOST_IN_A_ROW, Math.floor(ROW_WIDTH / longest)));
  const keys = buttons.map((button) => ({
    text: button.label,
    ...('url' in button ? { url: button.url } : { callback_data: button.data }),
  }));
  return Array.from({ length: Math.ceil(keys.length / perRow) }, (_, row) =>
    keys.slice(row * perRow, (row + 1) * perRow),
  );
}
