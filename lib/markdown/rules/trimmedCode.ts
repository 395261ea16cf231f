import type { Rule } from './rule.js';

/** Blank lines at either end of a code block only take room in a chat. */
export const trimmedCode: Rule = {
  example: '```\n\nls\n\n```',
  nearMiss: '```\nls\n\npwd\n```',
  code(block) {
    const code = block.code.replace(/^\s*\n/, '').trimEnd();
    return code.length === block.code.length ? block : { ...block, code };
  },
};
