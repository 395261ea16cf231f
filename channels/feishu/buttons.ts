import { matching, refuse, type Button } from '../../lib/transport/index.js';
import { bytesInRequest } from './channel.js';

/** What a card has left beside the longest text. */
const MOST_BYTES = 5000;

export const buttonElement = (button: Button): object => ({
  tag: 'button',
  text: { tag: 'plain_text', content: button.label },
  behaviors: [
    'url' in button
      ? { type: 'open_url', default_url: button.url }
      : { type: 'callback', value: { data: button.data } },
  ],
});

export function checkButtons(buttons: readonly Button[]): void {
  for (const [index, { label }] of buttons.entries()) {
    matching(`buttons[${index}].label`, label, /^(?=.*\S).{1,100}$/su, '1 to 100 characters on Feishu');
  }
  const bytes = bytesInRequest(buttons.map(buttonElement));
  if (bytes > MOST_BYTES) refuse('buttons', `fewer or shorter, to take at most ${MOST_BYTES} bytes of a card`, bytes);
}
