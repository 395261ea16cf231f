import { MAY_START } from './tags.js';

/** A tag that begins as a word does, such as `call:find{`, is none inside a word or a sentence. See `TagScanner`. */
const TAG = `(?!(?<=\\w|[a-z,] )[a-z:])(?:${MAY_START.source})`;
const IMAGE = '!';
/** `NO_REPLY` or `**NO_REPLY**`, on a line of its own. */
const SILENT_TOKEN = '(?<![^\\n])[*N]';
const MAY_BEGIN_SOMETHING = new RegExp([TAG, IMAGE, SILENT_TOKEN].join('|'), 'g');

/**
 * Whether a token is plain text: nothing can begin in it that a filter of `streamReply` looks for. The two characters
 * `before` it can only help: ` to` may begin `to=find`, but not after `go`.
 */
export function isPlainText(token: string, before = ''): boolean {
  MAY_BEGIN_SOMETHING.lastIndex = before.length;
  return !MAY_BEGIN_SOMETHING.test(before + token);
}
