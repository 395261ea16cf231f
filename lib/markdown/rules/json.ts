import { endOfMatch } from '../parse/inlineSyntax.js';
import { REACH } from '../parse/reach.js';
import type { Scan, Step } from '../parse/scan.js';
import type { Rule } from './rule.js';

const STRING = /"(?:\\.|[^"\\\n])*"/y;
const START = /\{\s*"(?:\\.|[^"\\\n]){0,200}" ?:|\["(?:\\.|[^"\\\n]){0,200}", ?"/y;
const START_BEGUN = /(?:\{\s{0,200}|\[)(?:"(?:\\.|[^"\\\n]){0,200}(?:\\|",? ?)?)?$/y;
const BETWEEN_STRINGS = /(?:[\s,:\d.+-]|true|false|null)+/y;
const TOKEN_BEGUN = /(?:"[^\n]*|[a-z]{0,4})$/y;
const NESTING: Partial<Record<string, number>> = { '{': 1, '[': 1, '}': -1, ']': -1 };
const MARK = /[\\`*_~[<&$]/;

function readJson(scan: Scan, at: number): Step {
  if (!scan.sees(START, at)) {
    if (scan.awaits(START_BEGUN, at)) scan.doubtFrom(at);
    return undefined;
  }
  const text = scan.text.slice(0, at + REACH.span);
  let end = at + 1;
  for (let depth = 1; depth > 0;) {
    const char = text.charAt(end);
    const nesting = NESTING[char];
    const next = nesting ? end + 1 : endOfMatch(char === '"' ? STRING : BETWEEN_STRINGS, text, end);
    if (next === undefined) {
      if (text.length === scan.text.length && scan.awaits(TOKEN_BEGUN, end)) scan.doubtFrom(at);
      break;
    }
    depth += nesting ?? 0;
    if (char === '"' && MARK.test(text.slice(end, next))) scan.push('literal', end, next);
    end = next;
  }
  return end;
}

/** The strings of JSON in a sentence hold no markup. On lines of its own, JSON is `unfencedCode`. */
export const json: Rule = {
  example: 'Send {"glob": "*a*"} to it.',
  nearMiss: 'Say {"*a*"} twice.',
  marks: { '{': readJson, '[': readJson },
};
