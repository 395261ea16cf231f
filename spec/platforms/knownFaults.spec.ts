// Replies that a channel still gets wrong. A test here fails once its fault is fixed: then keep it as a plain `it`.
import { expect, it } from 'vitest';
import { checkReply } from './check/checkReply.js';
import { SUBJECTS } from './check/subjects.js';

it.fails.each([
  ['telegram', 'TeX that is cut keeps its double backslashes', `$$\n${'a &= b \\\\\n'.repeat(12)}$$`],
  ['discord', 'a link longer than a message shows no markup', `[a b](https://example.com/${'c'.repeat(100)})`],
])('on %s, %s', (id, _rule, markdown) => {
  const subject = SUBJECTS.find(({ channel }) => channel.id === id);
  expect(checkReply(markdown, subject, { limit: 100 })).toEqual([]);
});
