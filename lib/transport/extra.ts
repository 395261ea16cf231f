import { within } from '../support/options.js';

/** Reads a transport's `extra`, which may not set a parameter that the transport decides. */
export const extraWithout = <Extra extends object>(reserved: readonly string[], given: Extra | undefined): Extra =>
  within('extra', given, (extra) => {
    // Spread over the transport's own parameters, an `undefined` or `null` would unset one.
    const set = Object.entries(extra).filter(([, value]) => value !== undefined && value !== null);
    const clash = set.find(([name]) => reserved.includes(name));
    if (clash) throw new RangeError(`${clash[0]} must be left out: the transport decides it.`);
    return Object.fromEntries(set) as Extra;
  });
