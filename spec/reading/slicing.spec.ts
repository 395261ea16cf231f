import { from } from 'rxjs';
import { expect, it } from 'vitest';
import { chunkText, telegram, toDraftUpdates } from '../../index.js';
import { RULES } from '../../lib/markdown/rules/table.js';
import { collect } from '../support/marbles.js';

// A line is scanned as soon as its kind seems certain, so a rule that looks further could depend on where tokens end.
it.for([
  ...Object.values(RULES).flatMap(({ example, nearMiss }) => [example, nearMiss]),
  '1. Build:\n   ```dockerfile\nFROM ubuntu\nRUN make\n```',
  '1. It is:\n\\begin{align}\nx = p\n\\end{align}\nwhere p is known.',
])('reads %j the same a character at a time', (reply) => {
  const { values } = collect(from(Array.from(reply)).pipe(toDraftUpdates(telegram)));
  expect(values.filter(({ type }) => type === 'message')).toEqual(chunkText(reply, telegram));
});
