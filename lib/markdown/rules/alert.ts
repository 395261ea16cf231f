import type { Show } from '../parse/span.js';
import type { Rule } from './rule.js';

const ALERT = /\[!(?:note|tip|important|warning|caution|info|danger)\]:?(?!\()/iy;
const BEGUN = /\[!\w{1,9}\]:?$/y;

const show: Show = ({ start, end }, tree) => {
  const name = tree.text.slice(start, end).replace(/\W/g, '');
  tree.add({ type: 'bold', children: [`${name.charAt(0).toUpperCase()}${name.slice(1).toLowerCase()}:`] });
};

/** GitHub's alerts become a label in bold. */
export const alert: Rule = {
  example: '> [!WARNING]\n> Hot',
  nearMiss: '[!important to me]',
  marks: {
    '['(scan, at) {
      if (scan.text[at + 1] !== '!') return undefined;
      if (scan.awaits(BEGUN, at)) scan.doubtFrom(at);
      return scan.add('literal', at, ALERT, 0, 0, show);
    },
  },
};
