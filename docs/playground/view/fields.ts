// The fields that are typed in, each with a place for what is wrong with it.
import type { Plan } from 'rxjs-reply';
import { byId, element, setText } from '../dom.js';
import { REPLY_FIELD } from '../model/problems.js';
import type { Problem } from '../model/problems.js';
import { SIZES } from '../model/settings.js';

/** Small enough that a sample makes several blocks. */
const OPENING_SIZES: Readonly<Record<string, string>> = {
  'Shortest block': '100',
  'Longest block': '300',
  'Shortest merge': '200',
  'Merge idle (ms)': '500',
};

function problemUnder(input: HTMLInputElement | HTMLTextAreaElement, box: HTMLElement): HTMLElement {
  const problem = Object.assign(element('p', 'problem'), { id: `${input.name}-problem`, role: 'alert' });
  input.setAttribute('aria-describedby', problem.id);
  return box.appendChild(problem);
}

export const sizeFields = SIZES.map((size) => {
  const { label } = size;
  const name = label.toLowerCase().split(' ', 2).join('-');
  // A phone's number pad could not type "none".
  const inputMode = label === 'Line limit' ? 'text' : 'numeric';
  const defaultValue = OPENING_SIZES[label] ?? '';
  const input = Object.assign(document.createElement('input'), { name, inputMode, defaultValue });
  const box = element('div', '', element('label', '', label, input));
  return { size, label, input, box, problem: problemUnder(input, box) };
});

export const reply = byId<HTMLTextAreaElement>('reply');
const fields = [{ label: REPLY_FIELD, input: reply, problem: problemUnder(reply, byId('reply-field')) }, ...sizeFields];

/** A blank size shows the value that the library chose. */
export function showDefaults(plan: Plan): void {
  for (const { size, input } of sizeFields) {
    const value = size.inForce(plan);
    input.placeholder = value === Infinity ? 'none' : String(value);
  }
}

/** While the settings cannot be played, the last result stays in sight but cannot be moved or copied. */
export function showProblems(problems: readonly Problem[], { isPlayable }: { isPlayable: boolean }): void {
  for (const { label, input, problem } of fields) {
    const own = problems.filter((one) => one.label === label);
    setText(problem, own.map(({ message }) => message).join(' '));
    input.ariaInvalid = String(own.length > 0);
  }
  for (const part of document.querySelectorAll<HTMLElement>('.result')) part.inert = !isPlayable;
  if (!isPlayable) setText(byId('chat-status'), `Check ${problems[0]?.label}`);
  document.activeElement?.closest('div:has(> .problem:not(:empty))')?.scrollIntoView({ block: 'nearest' });
}
