import type { Rule } from './rule.js';

/** An address on the model's machine or within its page. */
const LOCAL = /^(?:(?:data|sandbox|file|blob|attachment):|[a-z]:[\\/]|\/(?!\/)|~[\\/]|#)/i;
/** A path within a project, which the reader may well have. */
const RELATIVE = /^(?:\.\.?[\\/]|[\w-]+\/[\w./-]*(?:[:#][\w:-]+)?$)/;

/** No reader can open a link to a file, so it is its label. A relative path follows a label that does not say it. */
export const localLink: Rule = {
  example: '[the handler](src/app.ts:42)',
  nearMiss: '[the guide](https://example.com/guide)',
  link(url, span, tree) {
    const label = tree.text.slice(span.from, span.to).trim();
    if (LOCAL.test(url)) return false;
    if (!RELATIVE.test(url)) return undefined;
    tree.addContent(span);
    if (!label.includes(/[^\\/]*(?=[\\/]?$)/.exec(url.slice(-200))?.[0] ?? url)) tree.add(` (${url})`);
    return true;
  },
};
