import { endOfMatch } from '../parse/inlineSyntax.js';
import type { Show } from '../parse/span.js';
import type { Rule } from './rule.js';

const ADDRESS = /<(?:https?:\/\/|mailto:)[^\s<>|]{1,2000}\|(?=[^\s<>|][^<>\n]{0,200}>)/y;
const BEGUN = /<(?:https?:\/\/|mailto:)[^\s<>|]{1,2000}\|[^<>\n]{0,201}$/y;

const show: Show = (span, tree) => tree.addLink(tree.decode(tree.text.slice(span.start + 1, span.from - 1)), span);

/** Slack's way to write a link. */
export const pipedLink: Rule = {
  example: '<https://example.com|our map>',
  nearMiss: '<yes|no>',
  marks: {
    '<'(scan, at) {
      const from = endOfMatch(ADDRESS, scan.text, at);
      if (from === undefined) return scan.awaits(BEGUN, at);
      return scan.push('element', at, scan.text.indexOf('>', from) + 1, from - at, 1, show);
    },
  },
};
