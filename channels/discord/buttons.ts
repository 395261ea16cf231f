import { matching, refuse, type Button } from '../../lib/transport/index.js';

const MOST_ROWS = 5;
const IN_A_ROW = 5;
const ACTION_ROW = 1;
const BUTTON = 2;
const SECONDARY_STYLE = 2;
const LINK_STYLE = 5;

/** `rowsTaken` counts the rows of components that every message has already. */
export function checkButtons(buttons: readonly Button[], rowsTaken: number): void {
  const most = (MOST_ROWS - rowsTaken) * IN_A_ROW;
  if (buttons.length > most) refuse('buttons.length', `at most ${most} on Discord`, buttons.length);
  const used = new Set<string>();
  for (const [index, button] of buttons.entries()) {
    const name = `buttons[${index}]`;
    matching(`${name}.label`, button.label, /^(?=.*\S).{1,80}$/su, '1 to 80 characters on Discord');
    if ('url' in button) {
      const expected = 'an http, https or discord address of at most 512 characters on Discord';
      matching(`${name}.url`, button.url, /^(?=.{1,512}$)(?:https?|discord):\/\/\S+$/u, expected);
    } else {
      matching(`${name}.data`, button.data, /^.{1,100}$/su, '1 to 100 characters on Discord');
      if (used.has(button.data)) refuse(`${name}.data`, "unlike every other button's on Discord", button.data);
      used.add(button.data);
    }
  }
}

const toComponent = (button: Button): object => ({
  type: BUTTON,
  label: button.label,
  ...('url' in button ? { style: LINK_STYLE, url: button.url } : { style: SECONDARY_STYLE, custom_id: button.data }),
});

export const toRows = (buttons: readonly Button[]): object[] =>
  Array.from({ length: Math.ceil(buttons.length / IN_A_ROW) }, (_, row) => ({
    type: ACTION_ROW,
    components: buttons.slice(row * IN_A_ROW, (row + 1) * IN_A_ROW).map(toComponent),
  }));
