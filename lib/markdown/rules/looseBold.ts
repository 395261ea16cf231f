import type { Rule } from './rule.js';

/** `**Note:**Text` and `**Note: ** text`, but not the power in `2 ** 3` or `2**3`, nor a pattern such as `a/**`. */
const CLOSER =
  /(?<=[^\s([{/])\*\*(?!kwargs|\/\*)|(?<=\S[^\S\n])\*\*(?=$|[\n`.,:;])|(?<=[^\w\s)] )\*\* |(?<=\) )\*\* (?![\w(])/y;
/** `word**"quoted"**`, and `** Speed**` where no term stands before it. */
const OPENER = /\*\*["“«„`[]|(?<=(?:^|\n|[.:#] ) {0,40})\*\* (?=\p{L})/uy;

const UNDECIDED = / $/y;

/** Bold that breaks CommonMark's rules about the characters on its two sides. */
export const looseBold: Rule = {
  example: '**Note:**Text',
  nearMiss: '2 ** 3 is 8, and 3 ** 2 is 9',
  run(run, scan) {
    if (run.char !== '*' || run.length !== 2) return;
    run.canOpen ||= scan.sees(OPENER, run.start);
    // After `** Speed`, a second pair between spaces is its closer.
    const last = scan.runs.at(-1);
    const isPadded = last?.canOpen === true && scan.text[last.end] === ' ';
    run.closesBold = !run.canClose && (scan.sees(CLOSER, run.start) || (isPadded && !run.canOpen));
    if (scan.awaits(UNDECIDED, run.end)) scan.doubtFrom(run.start);
  },
};
