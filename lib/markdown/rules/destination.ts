import { AUTOLINK, endOfMatch } from '../parse/inlineSyntax.js';
import { destinationAt } from '../parse/links.js';
import type { Rule } from './rule.js';

/** What no call's argument begins with: a scheme, `www.`, or the root of a path or of a page. */
const ADDRESS = /^(?:[a-z][a-z\d+.-]+:(?!:)|www\.|[a-z]:[\\/]|(?:\.\.?|~)?[\\/]|#)/i;
/** Names with a slash or an extension among them, and then perhaps a line, a query or a place in the page. */
const PATH = /^(?=.*[\p{L}_]{2})[^\s+*^=,;:?#()'"]*(?:[\\/]|\.\p{L})[^+*^=,;:?#'"]*(?:[:?#]|$)/u;
/** In angle brackets, `std::string` and `xs:element` have the shape of an address with a scheme. */
const SURE_AUTOLINK = /<(?:[^<>\s]*(?:\/\/|@)|(?:mailto|tel|sms):)/iy;

/** A link's destination looks like an address or a path. Straight after a word, only an address will do. */
export const destination: Rule = {
  example: 'Call handlers[name](event).',
  nearMiss: 'See[the map](https://example.com).',
  isNoLink(text, start, to) {
    const written = destinationAt(text, to + 1);
    // The splitter leaves a link with no destination where it parts a long address from its label.
    if (ADDRESS.test(written) || (written === '' && /\s/.test(text.slice(start, to)))) return false;
    return /[\w\])]/.test(text.charAt(start - 1)) || !PATH.test(written);
  },
  marks: {
    '<'(scan, at) {
      const end = scan.sees(SURE_AUTOLINK, at) ? undefined : endOfMatch(AUTOLINK, scan.text, at);
      return end && scan.push('literal', at, end);
    },
  },
};
