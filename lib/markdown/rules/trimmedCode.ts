import { codeAt, lastCodeOf } from '../../support/fastStrings.js';
import type { Rule } from './rule.js';

const SPACE = 0x20;

/** Blank lines at either end of a code block only take room in a chat. */
export const trimmedCode: Rule = {
  example: '```\n\nls\n\n```',
  nearMiss: '```\nls\n\npwd\n```',
  code(block) {
    if (codeAt(block.code, 0) > SPACE && lastCodeOf(block.code) > SPACE) return block;
    return { ...block, code: block.code.replace(/^\s*\n/, '').trimEnd() };
  },
};
