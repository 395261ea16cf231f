import type { Button, Transport } from '../model/index.js';
import { refuse } from '../support/options.js';

const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';

/** Throws for buttons that are not valid, or that the platform would refuse. None is ever cut to fit. */
export function checkButtons(transport: Pick<Transport, 'buttons'>, given: readonly Button[]): readonly Button[] {
  if (!Array.isArray(given)) refuse('buttons', 'an array of { label, data } or { label, url }', given);
  const buttons = given.map((button: unknown, index): Button => {
    const { label, data, url }: Record<string, unknown> = Object(button);
    const name = `buttons[${index}]`;
    if (!isText(label)) refuse(`${name}.label`, 'a string that is not blank', label);
    if (url === undefined)
      return isText(data)
        ? { label, data }
        : refuse(`${name}.data`, 'a string that is not blank, unless there is a url', data);
    if (data !== undefined) refuse(`${name}.data`, 'left out where there is a url', data);
    return isText(url) && URL.canParse(url)
      ? { label, url }
      : refuse(`${name}.url`, 'a whole address, such as "https://example.com"', url);
  });
  if (buttons.length > 0) transport.buttons?.check(buttons);
  return buttons;
}
