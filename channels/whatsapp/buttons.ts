import { refuse, type Button, type Content } from '../../lib/transport/index.js';

const MOST_BUTTONS = 3;
const LONGEST_LABEL = 20;
const LONGEST_DATA = 256;
/** A message with buttons holds a quarter of what a text message does. */
const LONGEST_BODY = 1024;

const isLink = (button: Button): button is Extract<Button, { url: string }> => 'url' in button;

function checkEach(field: 'label' | 'data', values: readonly string[], longest: number): void {
  values.forEach((value, index) => {
    const name = `buttons[${index}].${field}`;
    if (!value.trim() || value.length > longest) refuse(name, `1 to ${longest} characters on WhatsApp`, value);
    if (values.indexOf(value) < index) refuse(name, "unlike the other buttons' on WhatsApp", value);
  });
}

export function checkButtons(buttons: readonly Button[]): void {
  const link = buttons.find(isLink);
  if (buttons.length > (link ? 1 : MOST_BUTTONS)) {
    throw new RangeError(`buttons must be at most ${MOST_BUTTONS} with data, or one alone with a url, on WhatsApp.`);
  }
  if (link && !(/^https?:\/\//i.test(link.url) && URL.canParse(link.url)))
    refuse('buttons[0].url', 'a web address', link.url);
  const labels = buttons.map(({ label }) => label);
  const data = buttons.flatMap((button) => (isLink(button) ? [] : button.data));
  checkEach('label', labels, LONGEST_LABEL);
  checkEach('data', data, LONGEST_DATA);
}

export const fit = ({ text }: Content): boolean => text.length <= LONGEST_BODY;

/** A text with buttons that have passed `checkButtons`. */
export function interactiveMessage(text: string, buttons: readonly Button[]): object {
  const link = buttons.find(isLink);
  const replies = buttons.flatMap((button) =>
    isLink(button) ? [] : { type: 'reply', reply: { id: button.data, title: button.label } },
  );
  const kind = link
    ? { type: 'cta_url', action: { name: 'cta_url', parameters: { display_text: link.label, url: link.url } } }
    : { type: 'button', action: { buttons: replies } };
  return { type: 'interactive', interactive: { ...kind, body: { text } } };
}
