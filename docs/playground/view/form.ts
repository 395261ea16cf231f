import { debounce, fromEvent, map, merge, startWith, tap, timer } from 'rxjs';
import type { Observable } from 'rxjs';
import { byId, element, setText } from '../dom.js';
import { countsIn, PLATFORMS, titleOf } from '../model/settings.js';
import type { FormSettings, Mode, Platform } from '../model/settings.js';
import { SAMPLES } from '../samples/index.js';
import { reply, sizeFields } from './fields.js';
import { isOwnPicked, listReplies, picker, pickOwn, showPicked, takeEdit } from './replies.js';
import { fillIn, linkTo, save, saved, toQuery } from './saved.js';

const TYPING_PAUSE_MS = 200;
const OPENING_PLATFORM: Platform = 'telegram';

const form = byId<HTMLFormElement>('settings');

function platformChoice(value: Platform): HTMLElement {
  const radio = { type: 'radio', name: 'platform', value, checked: value === OPENING_PLATFORM };
  return element('label', '', Object.assign(document.createElement('input'), radio), titleOf(value));
}

/** Fills the form in, and gives its settings now and after each change. */
export function openForm(): Observable<FormSettings> {
  byId('platforms').append(...(Object.keys(PLATFORMS) as Platform[]).map(platformChoice));
  byId('sizes').append(...sizeFields.map(({ box }) => box));
  listReplies();
  restore();
  fromEvent(picker, 'input').subscribe(() => {
    const sample = SAMPLES[picker.value];
    if (sample) fillIn(form, new URLSearchParams(sample.sets));
    showPicked();
  });
  fromEvent(reply, 'input').subscribe(takeEdit);

  // A click ends the pause before its button hears of it, so that Copy gets the settings as they stand.
  const pause = merge(timer(TYPING_PAUSE_MS), fromEvent(document, 'click', { capture: true }));
  return merge(fromEvent(form, 'input'), fromEvent(window, 'hashchange').pipe(tap(restore))).pipe(
    map(takeSettings),
    debounce(() => pause),
    startWith(takeSettings()),
  );
}

/** It carries the reader's own reply only if that is the one on show. */
export function linkToSettings(): string {
  const query = toQuery(form);
  if (!isOwnPicked()) query.delete('reply');
  return linkTo(query);
}

function restore(): void {
  const query = saved();
  fillIn(form, query);
  const linked = query.get('reply');
  if (linked !== null) pickOwn(linked);
  showPicked();
}

function takeSettings(): FormSettings {
  const query = toQuery(form);
  const settings: FormSettings = {
    reply: reply.value,
    agent: query.has('agent'),
    album: query.has('album'),
    approval: query.has('approval'),
    checklist: query.has('checklist'),
    platform: query.get('platform') as Platform,
    chat: query.get('chat') as FormSettings['chat'],
    connection: query.get('connection') as FormSettings['connection'],
    mode: query.get('mode') as Mode,
    pauses: query.get('pauses') as string,
    sizes: Object.fromEntries(sizeFields.map(({ label, input }) => [label, input.value])),
    tokensPerSecond: Number(query.get('speed')),
  };
  fitForm(settings);
  // The reader's replies are kept apart, so that one which is too large to keep costs no setting.
  query.delete('reply');
  save(query);
  return settings;
}

function fitForm({ mode, tokensPerSecond }: FormSettings): void {
  for (const { size, box } of sizeFields) box.hidden = !countsIn(mode, size);
  byId('pauses').hidden = mode !== 'blocks';
  byId('checklist').hidden = mode === 'blocks' || mode === 'final';
  setText(byId('speed-value'), `${tokensPerSecond} tokens a second`);
}
