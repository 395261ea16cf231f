import { distance } from 'fastest-levenshtein';

const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
const sorted = (name: string): string => name.split('').sort().join('');

function slips(written: string, meant: string): number {
  if (Math.abs(written.length - meant.length) > 2) return Infinity;
  const edits = distance(written, meant);
  // Two swapped letters are one slip of the fingers.
  return edits === 2 && sorted(written) === sorted(meant) ? 1 : edits;
}

/** The name that `written` is, or is likely a misspelling of. A long name may be two slips away, a short one only one. */
export function nearest(written: string, names: Iterable<string>): string | undefined {
  const typed = bare(written);
  return [...names]
    .map((name) => ({ name, away: slips(typed, bare(name)) }))
    .filter(({ name, away }) => away <= (name.length < 10 ? 1 : 2))
    .sort((a, b) => a.away - b.away)[0]?.name;
}
