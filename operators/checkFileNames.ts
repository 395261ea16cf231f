import { map, of, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import type { ReplyEvent } from '../lib/model/index.js';
import type { ChangeText } from '../lib/reply/options.js';
import { inTurn } from '../lib/support/inTurn.js';
import { mapBlocks } from './mapBlocks.js';

const EXTENSION = /\.[a-z\d]{1,5}$/i;

/**
 * Shows each file's name to a reply's `transform`, since a model may have chosen it. What comes back is prose, and may
 * make no name. So a name stays if it is still in there, in any case, and else becomes `file` with its extension.
 *
 * Completion and a source error wait their turn. If `change` fails, the stream fails at once.
 */
export const checkFileNames = (change: ChangeText): MonoTypeOperatorFunction<ReplyEvent> =>
  inTurn((event): Observable<ReplyEvent> => {
    if (event.type !== 'file') return of(event);
    const { name } = event.file;
    const neutral = { ...event.file, name: `file${EXTENSION.exec(name)?.[0] ?? ''}` };
    return of({ text: name }).pipe(
      mapBlocks(change),
      map(({ text }) => (text.toLowerCase().includes(name.toLowerCase()) ? event : { ...event, file: neutral })),
    );
  });
