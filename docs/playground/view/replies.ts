// The list of replies to pick from: the samples, and then the reader's own.
import { byId } from '../dom.js';
import { SAMPLES } from '../samples/index.js';
import { reply } from './fields.js';
import { keep, kept } from './saved.js';

const STORE = 'replies';

export const picker = byId<HTMLSelectElement>('sample');
/** All that the reader has typed, pasted or opened from a link. Only an edit of one of these ever overwrites it. */
const own: string[] = JSON.parse(kept(STORE) ?? '[""]');

const nameOf = (index: number): string => (index === 0 ? 'Your own' : `Your own ${index + 1}`);
const pickedIndex = (): number => own.findIndex((_, index) => nameOf(index) === picker.value);

export function listReplies(): void {
  picker.append(...[...Object.keys(SAMPLES), ...own.map((_, index) => nameOf(index))].map((name) => new Option(name)));
}

export const isOwnPicked = (): boolean => pickedIndex() !== -1;

export function showPicked(): void {
  reply.value = own[pickedIndex()] ?? SAMPLES[picker.value]?.text ?? '';
}

/** Picks the reader's reply that has this text. If there is none, the text takes an empty place or a new one. */
export function pickOwn(text: string): void {
  const index = [own.indexOf(text), own.indexOf('')].find((found) => found !== -1) ?? own.length;
  if (index === own.length) picker.append(new Option(nameOf(index)));
  picker.value = nameOf(index);
  store(index, text);
}

/** Keeps what is in the field. A sample that was edited becomes one more of the reader's own. */
export function takeEdit(): void {
  if (isOwnPicked()) store(pickedIndex(), reply.value);
  else pickOwn(reply.value);
}

function store(index: number, text: string): void {
  own[index] = text;
  keep(STORE, JSON.stringify(own));
}
