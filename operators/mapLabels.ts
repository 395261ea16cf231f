import { concatMap, from, map, of, toArray, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import { relabel, type LabelKinds } from '../lib/filters/labels.js';
import type { ReplyInput } from '../lib/model/index.js';
import type { ChangeText } from '../lib/reply/options.js';
import { inTurn } from '../lib/support/inTurn.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { callback, choice, type Options } from '../lib/support/options.js';
import { mapBlocks } from './mapBlocks.js';

export type MapLabelsOptions = Options<LabelKinds>;

/**
 * Passes the words that a reader sees beside the text through `change`, the function of `mapText`: the title and address
 * of a source, the name, input and progress of a tool, the label of a button, and the name of a file.
 *
 * ```text
 * source  -a-c-|     c: a source with the title 'About Falcon'
 *         mapLabels((text) => text.replace('Falcon', 'it'))
 * result  -a-C-|     C: the same source with the title 'About it'
 * ```
 *
 * A label stays as it is if the result still holds it, so a function that only adds a signature changes none.
 * A file whose name does not stay, in any letter case, is called `file`, with its extension.
 *
 * Completion and a source error wait their turn. If `change` fails, the stream fails at once.
 */
export function mapLabels(change: ChangeText, options: MapLabelsOptions = {}): MonoTypeOperatorFunction<ReplyInput> {
  callback('The argument of mapLabels', change);
  knownOptions(options, { sources: true, tools: true });
  const kinds = {
    sources: choice('sources', options.sources, [true, false]),
    tools: choice('tools', options.tools, [true, false]),
  };
  const changeOne = (label: string): Observable<string> =>
    of({ text: label }).pipe(
      mapBlocks(change),
      map(({ text }) => (text.includes(label) ? label : text)),
    );

  return inTurn((input): Observable<ReplyInput> => {
    if (typeof input === 'string') return of(input);
    const labels: string[] = [];
    relabel(input, kinds, (label) => (labels.push(label), label));
    if (labels.length === 0) return of(input);
    // `change` may be a paid service, so it sees an event's labels together, and one by one only if it finds something.
    const together = labels.join('\n\n');
    const oneByOne = from(labels).pipe(inTurn(changeOne), toArray());
    return changeOne(together).pipe(
      concatMap((result) => (result === together ? of(labels) : labels.length === 1 ? of([result]) : oneByOne)),
      map((changed) => {
        const results = changed.values();
        return relabel(input, kinds, (label) => results.next().value ?? label);
      }),
    );
  });
}
