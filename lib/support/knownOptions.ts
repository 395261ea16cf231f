import { describeValue } from './describe.js';
import { nearest } from './nearest.js';
import { refuse } from './options.js';
import { redact } from './redact.js';

/** The names of some options. As keys, the compiler can tell that none is missing. */
export type OptionNames<T> = Readonly<Record<keyof T, unknown>>;

/** Refuses a name that is not known: a misspelt option would else be dropped in silence. */
export function knownOptions<T extends object>(options: T, names: OptionNames<NoInfer<T>>): T {
  if (typeof options !== 'object' || options === null) refuse('options', 'an object', options);
  for (const name of Object.keys(options)) {
    if (Object.hasOwn(names, name)) continue;
    const known = Object.keys(names);
    const meant = nearest(name, known);
    const shown = /^[a-z_-]{1,40}$/i.test(name) ? redact(name) : describeValue(name);
    throw new RangeError(
      `${shown} is not an option. ${meant ? `Did you mean ${meant}?` : `The options are ${known.join(', ')}.`}`,
    );
  }
  return options;
}
