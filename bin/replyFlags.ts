import type { AskApproval, Button } from '../index.js';
import { literal } from '../lib/chunks/literal.js';
import { UsageError } from './command.js';

export const REPLY_FLAGS = { events: { type: 'boolean' }, button: { type: 'string', multiple: true } } as const;

export const REPLY_HELP = `  --events         read lines of JSON, each a string or an event such as a
                   source, an approval or a file (with its data in base64)
  --button <text>  end with a button: Label, Label=data or Label=https://…;
                   repeat it for more`;

/** How a request for approval among the events is asked. A bot words its own question. */
export const approval: AskApproval = ({ id, name }) => ({
  text: `Allow ${literal(name.replace(/\s+/g, ' '))}?`,
  buttons: ['Yes', 'No'].map((label) => ({ label, data: `${label.toLowerCase()}:${id}` })),
});

export function readButton(flag: string): Button {
  const [, label, value] = /^([^=]+)(?:=(.+))?$/s.exec(flag) ?? [];
  if (!label) throw new UsageError(`--button must be Label, Label=data or Label=address, but it is "${flag}".`);
  return value && /^https?:\/\//i.test(value) ? { label, url: value } : { label, data: value ?? label };
}
