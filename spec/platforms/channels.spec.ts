import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isAgreed } from '../lib/markdown/agreed.js';
import { reply, RUNS } from '../support/arbitraries.js';
import { checkReply } from './check/checkReply.js';
import { SUBJECTS } from './check/subjects.js';

it.each(SUBJECTS)('any reply arrives whole and within the rules on $channel.id', (subject) => {
  fc.assert(
    fc.property(reply.filter(isAgreed), (markdown) => {
      expect(checkReply(markdown, subject)).toEqual([]);
    }),
    RUNS,
  );
});
