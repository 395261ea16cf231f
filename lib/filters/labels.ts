import type { ReplyEvent } from '../model/index.js';
import { asLabel } from '../support/text.js';

/** Which labels a reader will see. Each is `true` by default. */
export interface LabelKinds {
  readonly sources: boolean;
  readonly tools: boolean;
}

const EXTENSION = /\.[a-z\d]{1,5}$/i;

type Change = (label: string) => string;

/** The event with `change` applied to each of its labels, always in the same order. */
export function relabel(event: ReplyEvent, { sources, tools }: LabelKinds, change: Change): ReplyEvent {
  // A label is shown on one line, so that is how it must be checked.
  const line: Change = (label) => change(asLabel(label));
  if (sources && event?.type === 'source') {
    const { url, title } = event;
    return { ...event, ...(typeof title === 'string' && { title: line(title) }), url: change(url) };
  }
  if (tools && event?.type === 'tool_start') return { ...event, name: line(event.name) };
  if (tools && event?.type === 'tool_input') return { ...event, input: relabelData(event.input, change) };
  if (tools && event?.type === 'tool_progress') return { ...event, text: line(event.text) };
  if (tools && event?.type === 'approval') return { ...event, name: line(event.name) };
  if (event?.type === 'file') return withCheckedName(event, change);
  if (event?.type === 'buttons') {
    // A blank label would cost the reader all the buttons. One that was not valid before is left for delivery to explain.
    const buttons = event.buttons.map((one) =>
      typeof one?.label === 'string' && one.label.trim() !== ''
        ? { ...one, label: line(one.label).trim() || '…' }
        : one,
    );
    return { ...event, buttons };
  }
  return event;
}

/** What `change` returns is prose, and may not be fit to be a name. So a name that it alters becomes `file.png` or the like. */
function withCheckedName(event: Extract<ReplyEvent, { type: 'file' }>, change: Change): ReplyEvent {
  const { name } = event.file;
  if (change(name).toLowerCase().includes(name.toLowerCase())) return event;
  return { ...event, file: { ...event.file, name: `file${EXTENSION.exec(name)?.[0] ?? ''}` } };
}

/** Keys and numbers are labels too, since a status may print a whole input, and a card's number may be one of them. */
export function relabelData(value: unknown, change: Change): unknown {
  // A `Date` or a `URL`, which a tool's schema may have made, has no fields and is shown as its text.
  const { toJSON } = Object(value);
  const json: unknown = typeof toJSON === 'function' ? toJSON.call(value) : undefined;
  if (typeof json === 'string') {
    const changed = change(json);
    return changed === json ? value : changed;
  }
  if (Array.isArray(value)) return value.map((item) => relabelData(item, change));
  if (typeof value === 'object' && value !== null)
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), relabelData(item, change)]));
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const changed = change(String(value));
  return changed === String(value) ? value : changed;
}
