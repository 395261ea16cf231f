import { map, of, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import type { ReplyInput } from '../lib/model/index.js';
import type { ChangeText } from '../lib/reply/options.js';
import { inTurn } from '../lib/support/inTurn.js';
import { callback } from '../lib/support/options.js';
import { mapBlocks } from './mapBlocks.js';

const EXTENSION = /\.[a-z\d]{1,5}$/i;

/**
 * Shows each file's name to `change`, the function of `mapText`, since a model may have chosen that name. What comes back
 * is prose, and may not be fit to be a name. So the name stays if the result still holds it, in any letter case, and else
 * the file is called `file`, with its extension.
 *
 * ```text
 * source  -a-f-|     f: the file 'falcon.png'
 *         checkFileNames((text) => text.replace('falcon', '[removed]'))
 * result  -a-F-|     F: the file 'file.png'
 * ```
 *
 * Completion and a source error wait their turn. If `change` fails, the stream fails at once.
 */
export function checkFileNames(change: ChangeText): MonoTypeOperatorFunction<ReplyInput> {
  callback('The argument of checkFileNames', change);
  return inTurn((input): Observable<ReplyInput> => {
    if (typeof input === 'string' || input?.type !== 'file') return of(input);
    const { name } = input.file;
    const neutral = { ...input.file, name: `file${EXTENSION.exec(name)?.[0] ?? ''}` };
    return of({ text: name }).pipe(
      mapBlocks(change),
      map(({ text }) => (text.toLowerCase().includes(name.toLowerCase()) ? input : { ...input, file: neutral })),
    );
  });
}
