import { refuse } from '../support/options.js';
import { mayBecome, startOf } from './mayBecome.js';

/** What a model may put around the token: white space, punctuation and Markdown's marks. */
const TRIMMING = '[\\s\\p{P}`~<>\\u200b]';
/** `mayBecome` looks no further ahead than this. */
const MAX_LENGTH = 200;
const AROUND = `${TRIMMING}{0,100}`;

/** A way to write the token. */
export class Spelling {
  private readonly whole: RegExp;
  private readonly starts: RegExp[];

  constructor(source: string) {
    this.whole = new RegExp(`^(?:${source})$`, 'u');
    this.starts = [startOf(new RegExp(source, 'u'))];
  }

  is(text: string): boolean {
    return this.whole.test(text);
  }

  /** Whether the text is this, or more text may make it so. Half an emoji says nothing yet. */
  mayBe(text: string): boolean {
    return mayBecome(/[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text, this.starts);
  }
}

export interface SilentToken {
  /** All of a text part: `**NO_REPLY**.`, `{"action": "NO_REPLY"}`. */
  readonly alone: Spelling;
  /** A line in front of an answer, with the white space after it. */
  readonly firstLine: RegExp;
  /** A line after an answer. */
  readonly lastLine: Spelling;
  /** The code unit that the token begins with. */
  readonly firstCode: number;
}

/** Building the patterns costs more than filtering a reply, and a bot has one token. */
let latest: { readonly text: string; readonly token: SilentToken } | undefined;

export function checkToken(text: string): SilentToken {
  if (latest?.text === text) return latest.token;
  const characters = Array.from(typeof text === 'string' ? text.replaceAll('\\', '').trim() : '');
  if (new RegExp(`^${TRIMMING}*$`, 'u').test(characters.join('')))
    refuse('token', 'a string with more than white space and punctuation', text);
  if (characters.length > MAX_LENGTH) refuse('token', `a string of up to ${MAX_LENGTH} characters`, text);
  // Models escape the underscore of `NO\_REPLY`.
  const word = characters.map((char) => char.replace(/[$()*+./?[\]^{|}]/, '\\$&')).join('\\\\?');
  const token = {
    alone: new Spelling(`${AROUND}(?:(?:json\\s{1,4})?\\{\\s{0,8}"\\w{1,20}"\\s?:\\s?")?${word}${AROUND}`),
    firstLine: new RegExp(`^\\s{0,100}${word}[ \\r]{0,3}\\n\\s{0,16}`, 'u'),
    lastLine: new Spelling(`\\*{0,2}${word}[*.]{0,3}\\s{0,16}`),
    firstCode: characters.join('').charCodeAt(0),
  };
  latest = { text, token };
  return token;
}
