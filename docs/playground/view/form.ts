import { debounceTime, fromEvent, map, startWith, tap } from 'rxjs';
import type { Observable } from 'rxjs';
import type { Plan } from 'rxjs-reply';
import { byId, element, setText } from '../dom.js';
import type { Problem } from '../model/problems.js';
import { countsIn, PLATFORMS, SIZES } from '../model/settings.js';
import type { Mode, Platform, FormSettings } from '../model/settings.js';
import { SAMPLES } from '../samples/index.js';
import { lookOf } from './chat.js';

const TYPING_PAUSE_MS = 200;
const OPENING_PLATFORM: Platform = 'telegram';
/** Small enough that a sample makes several blocks. */
const OPENING_SIZES: FormSettings['sizes'] = {
  'Shortest block': '100',
  'Longest block': '300',
  'Shortest merge': '200',
  'Merge idle (ms)': '500',
};

const form = byId<HTMLFormElement>('settings');
const sample = byId<HTMLSelectElement>('sample');
const reply = byId<HTMLTextAreaElement>('reply');
const fields = SIZES.map((size) => {
  const input = Object.assign(document.createElement('input'), { inputMode: 'numeric' });
  input.value = OPENING_SIZES[size.label] ?? '';
  return { size, input, label: element('label', '', size.label, input) };
});

function platformChoice(value: Platform): HTMLElement {
  const radio = { type: 'radio', name: 'platform', value, checked: value === OPENING_PLATFORM };
  return element('label', '', Object.assign(document.createElement('input'), radio), lookOf(value).title);
}

/** Fills the form in, and gives its settings now and after each change. */
export function openForm(): Observable<FormSettings> {
  byId('platforms').append(...(Object.keys(PLATFORMS) as Platform[]).map(platformChoice));
  byId('sizes').prepend(...fields.map(({ label }) => label));
  sample.prepend(...Object.keys(SAMPLES).map((name) => new Option(name)));
  sample.selectedIndex = 0;
  const loadSample = (): string => (reply.value = SAMPLES[sample.value] ?? '');
  loadSample();
  fromEvent(sample, 'input').subscribe(loadSample);
  fromEvent(reply, 'input').subscribe(() => (sample.value = ''));

  const changes = fromEvent(form, 'input').pipe(map(readSettings), tap(fitForm), debounceTime(TYPING_PAUSE_MS));
  const opening = readSettings();
  fitForm(opening);
  return changes.pipe(startWith(opening));
}

function readSettings(): FormSettings {
  const data = new FormData(form);
  return {
    reply: reply.value,
    platform: data.get('platform') as Platform,
    chat: data.get('chat') as FormSettings['chat'],
    mode: data.get('mode') as Mode,
    pauses: data.get('pauses') as string,
    sizes: Object.fromEntries(fields.map(({ size, input }) => [size.label, input.value])),
    tokensPerSecond: Number(data.get('speed')),
  };
}

function fitForm({ mode, tokensPerSecond }: FormSettings): void {
  for (const { size, label } of fields) label.hidden = !countsIn(mode, size);
  byId('pauses').hidden = mode !== 'blocks';
  setText(byId('speed-value'), `${tokensPerSecond} tokens a second`);
}

/** A blank size shows the value that the library chose. */
export function showDefaults(plan: Plan): void {
  for (const { size, input } of fields) {
    const value = size.inForce(plan);
    input.placeholder = value === Infinity ? 'none' : String(value);
  }
}

/** While there are problems, the last result stays in sight but cannot be played or copied. */
export function showProblems(problems: readonly Problem[]): void {
  byId('problems').replaceChildren(...problems.map(({ message }) => element('p', '', message)));
  byId('result').inert = problems.length > 0;
  for (const { size, input } of fields) input.ariaInvalid = String(problems.some(({ label }) => label === size.label));
}
