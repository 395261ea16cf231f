import type { Button } from '../model/index.js';
import { matching, refuse } from '../support/options.js';

/** Checks a token. Its value is never shown, since it may be a real one with a stray line break. */
export function secret(name: string, token: unknown): string {
  if (typeof token === 'string' && /^[!-~]+$/.test(token)) return token;
  throw new RangeError(`${name} must be a token, with no white space in or around it.`);
}

/** Checks a server's address, and gives it without a slash at the end. */
export const webRoot = (name: string, root: string): string =>
  /^https?:\/\//i.test(root) && URL.canParse(root) ? root.replace(/\/$/, '') : refuse(name, 'a web address', root);

/** Throws for a button whose `url` is not on the web. */
export const checkWebLinks = (platform: string, buttons: readonly Button[]): void =>
  buttons.forEach((button, at) => {
    if ('url' in button) matching(`buttons[${at}].url`, button.url, /^https?:\/\/\S+$/, `a web address on ${platform}`);
  });
