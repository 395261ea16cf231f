// The stages of `streamReply` whose rules are tested through it. Here each is tried alone.
import { describe, it } from 'vitest';
import { awaitFinish, codeToFiles, extractImages, markdown, requireAnswer } from '../../index.js';
import { NoAnswerError } from '../../lib/filters/noAnswer.js';
import { delta, events, expectMarbles, marbles } from '../support/marbles.js';
import { answerOf } from './filtering.js';
import { refusalCases, replyInputCases, stockCases } from './stockCases.js';

const file = (name, mediaType, data) => ({ type: 'file', file: { name, mediaType, data } });
const asEvents = [delta('One'), delta('Two'), events.t, events.m];

describe('awaitFinish', () => {
  stockCases(awaitFinish(), ['One', events.t, 'Two'], ['One', events.t, 'Two']);

  it.for([
    ['leaves the end of the text to a message_end that follows at once', '-a-(tl)-|', '-a-l----|'],
    ['passes it on if none does', '-a-t-l-|', '-a-t-l-|'],
    ['does not hold an end that says itself that it was cut short', '-a-(ul)-|', '-a-(ul)-|'],
    ['drops held events', '-h-|', '---|'],
  ])('%s', ([, source, result]) =>
    expectMarbles(awaitFinish(), {
      source,
      result,
      values: { a: 'One', l: { ...events.m, finish: 'length' }, h: { type: 'held', as: 'text_end' } },
    }),
  );
});

describe('extractImages', () => {
  stockCases(extractImages(), ['One', 'Two'], asEvents);
  replyInputCases(extractImages(), answerOf);
  refusalCases(extractImages, [[{ nameByLabel: 'no' }, 'nameByLabel']]);

  it.for([
    [true, 'chart.png'],
    [false, 'image.png'],
  ] as const)('makes a file of an image, with nameByLabel %s', ([nameByLabel, name]) =>
    expectMarbles(extractImages({ nameByLabel }), {
      source: '-a-b-c----|',
      result: '-A---(tF)-(m|)',
      values: {
        a: 'Here: ',
        b: '![chart](data:image/png;base64,',
        c: 'AAAA)',
        A: delta('Here: '),
        F: file(name, 'image/png', new Uint8Array(3)),
      },
    }),
  );
});

describe('requireAnswer', () => {
  stockCases(requireAnswer(), ['One', 'Two'], asEvents);

  it(
    'fails a reply that is only reasoning',
    marbles((m) =>
      m.expect(m.cold('-r-r-|', events).pipe(requireAnswer())).toBeObservable('-r-r-(m#)', events, new NoAnswerError()),
    ),
  );

  it.for([{ finish: 'stopped' }, { silent: true }])('needs no answer after %o', (fields) =>
    expectMarbles(requireAnswer(), { source: '-r-e-|', result: '-r-e-|', values: { e: { ...events.m, ...fields } } }),
  );
});

describe('codeToFiles', () => {
  const operator = codeToFiles(markdown, { textChunkLimit: 20 });
  stockCases(operator, ['One', 'Two'], asEvents);

  it('makes a file of code that fits no message', () =>
    expectMarbles(operator, {
      source: '-a-b-c----|',
      result: '-A---(tF)-(m|)',
      values: {
        a: 'Run:\n',
        b: '```python\nprint(1)\nprint(2)\n',
        c: '```\n',
        A: delta('Run:\n'),
        F: {
          type: 'file',
          file: {
            name: 'code.py',
            mediaType: 'text/plain',
            data: new TextEncoder().encode('print(1)\nprint(2)\n'),
            language: 'python',
          },
        },
      },
    }));
});
