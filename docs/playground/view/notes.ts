import type { Note } from 'rxjs-reply';
import { byId, element } from '../dom.js';

export function showNotes(notes: readonly Note[]): void {
  const items = notes.map(({ code, message }) => element('li', '', element('code', '', code), ' ', message));
  byId('notes').replaceChildren(...(items.length > 0 ? items : [element('li', '', 'None for these settings.')]));
}
