import { defer } from 'rxjs';
import { describe, it } from 'vitest';
import { markdown, retryReply, streamReply } from '../../index.js';
import { events, marbles, message } from '../support/marbles.js';

const F = { type: 'file', file: { name: 'a.txt', mediaType: 'text/plain', data: new Uint8Array(1) } };
const values = { ...events, F, a: 'The refund is 4', b: '0 euros.', X: message('The refund is 40 euros.') };
const attempts = (m, ...diagrams: string[]) => defer(() => m.cold(diagrams.shift(), values));

describe('retryReply', () => {
  it.for([
    ['resets between attempts', 1, ['-a-#', '-a-b|'], '-a-va-b|'],
    ['fails after the last attempt, with no reset', 1, ['-a-#', '-a-#'], '-a-va-#'],
    ['resets only once the delay is over', { delay: 2 }, ['-a#', '-b|'], '-a--vb|'],
    ['does not take its reset for a success', { count: 1, resetOnSuccess: true }, ['-#', '-#', '-b|'], '-v#'],
    ['does not run a tool twice', 1, ['-s-#', '-s|'], '-s-#'],
    ['does not repeat a text part that has ended', 1, ['-at#', '-a|'], '-at#'],
    ['does not repeat a response', 1, ['-am#', '-a|'], '-am#'],
    ['does not repeat a file', 1, ['-F#', '-F|'], '-F#'],
    ['retries after reasoning and a response with no text', 1, ['-rm#', '-a|'], '-rmva|'],
    ['retries after a tool if it is told to', { afterProgress: true }, ['-s#', '-a|'], '-sva|'],
  ] as const)('%s', ([, config, diagrams, result]) =>
    marbles((m) => m.expect(attempts(m, ...diagrams).pipe(retryReply<any>(config))).toBeObservable(result, values))(),
  );

  it(
    'gives a reply the text of the last attempt only',
    marbles((m) => {
      const reply = attempts(m, '-a-#', '-a-b|').pipe(retryReply<any>(1), streamReply(markdown, { mode: 'final' }));
      m.expect(reply).toBeObservable('-------(X|)', values);
    }),
  );
});
