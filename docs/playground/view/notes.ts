import { byId, element } from '../dom.js';
import type { PageNote } from '../model/wording.js';

export function showNotes(notes: readonly PageNote[]): void {
  const items = notes.map(({ title, message }) => element('li', '', element('strong', '', `${title}.`), ' ', message));
  byId('notes').replaceChildren(...(items.length > 0 ? items : [element('li', '', 'None for these settings.')]));
}
