import { refuse } from '../support/options.js';

/** What a model may put around the token: white space, punctuation and Markdown's marks. */
const TRIMMING = /[\s\p{P}`~<>\u200b]/u;

const unescaped = (text: string): string => text.replaceAll('\\', '');

export interface SilentToken {
  readonly whole: string;
  /** The token without trimmings of its own, such as the brackets of `[SILENT]`. */
  readonly core: string;
}

export function checkToken(token: string): SilentToken {
  const whole = typeof token === 'string' ? unescaped(token).trim() : '';
  const solid = whole.split('').map((char) => !TRIMMING.test(char));
  if (!solid.includes(true)) refuse('token', 'a string with more than white space and punctuation', token);
  return { whole, core: whole.slice(solid.indexOf(true), solid.lastIndexOf(true) + 1) };
}

/** Follows the start of a text part for as long as the part may be nothing but the token. */
export class TokenMatch {
  text = '';
  private matched = 0;

  constructor(private readonly token: SilentToken) {}

  /** Adds text, and tells whether the part can still be silent. */
  add(text: string): boolean {
    const { core } = this.token;
    this.text += text;
    for (let at = 0; at < text.length; at += 1) {
      const char = text.charAt(at);
      const outside = this.matched === 0 || this.matched === core.length;
      if (char === core[this.matched]) this.matched += 1;
      // Models escape the underscore of `NO\_REPLY`.
      else if (outside ? !TRIMMING.test(char) : char !== '\\') return false;
    }
    return true;
  }

  isSilent(): boolean {
    return unescaped(this.text).includes(this.token.whole);
  }
}
