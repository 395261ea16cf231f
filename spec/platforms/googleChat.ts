// A message in `MARKUP_SYNTAX_MARKDOWN`: CommonMark where a lone line end is only a space. It is held to what Teams shows.
import type { Content } from '../../lib/model/messages.js';
import { atMost, occurrences } from './platform.js';
import * as teams from './teams.js';

export { links, read, runs, terms } from './teams.js';

export const MOST_BYTES = 32_000;
/** Nothing says that code is spared, or that an escape stops one, so it is looked for in what the reader sees too. */
export const PING = /<users\/[^>]*>|<chat-user\b/i;

export const violations = (content: Content): string[] => [
  ...teams.violations(content),
  ...atMost('too many bytes', new TextEncoder().encode(content.text).length, MOST_BYTES),
  ...(/users\/|chat-user/i.test(content.text) ? occurrences(teams.read(content), { ping: PING }) : []),
];
