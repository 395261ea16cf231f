import { matching, refuse, type Button } from '../../lib/transport/index.js';

const MOST_BUTTONS = 25;

export function checkButtons(buttons: readonly Button[]): void {
  if (buttons.length > MOST_BUTTONS) refuse('buttons.length', `at most ${MOST_BUTTONS} on Slack`, buttons.length);
  for (const [index, button] of buttons.entries()) {
    const check = (field: string, value: string, pattern: RegExp, expected: string): string =>
      matching(`buttons[${index}].${field}`, value, pattern, `${expected} on Slack`);
    check('label', button.label, /^(?=.*\S).{1,75}$/su, '1 to 75 characters');
    if ('url' in button)
      check('url', button.url, /^(?=.{1,3000}$)[a-z]+:\S+$/u, 'an address of at most 3000 characters');
    else check('data', button.data, /^.{1,2000}$/su, '1 to 2000 characters');
  }
}

/** The ids must differ, and one pattern lets a bot acknowledge every click, which Slack asks for even on a link. */
export const actionsBlock = (buttons: readonly Button[]): object => ({
  type: 'actions',
  elements: buttons.map((button, index) => ({
    type: 'button',
    action_id: `reply_button_${index}`,
    text: { type: 'plain_text', text: button.label },
    ...('url' in button ? { url: button.url } : { value: button.data }),
  })),
});
