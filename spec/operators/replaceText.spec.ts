import fc from 'fast-check';
import { from } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { Pattern } from '../../lib/filters/replace/pattern.js';
import { replaceText } from '../../operators/replaceText.js';
import { RUNS, slice, tokenSizes } from '../support/arbitraries.js';
import { collect, delta, endAfter, events, expectMarbles } from '../support/marbles.js';
import { answerOf, answersOf, filtered, slicingCase } from './filtering.js';
import { replyInputCases, stockCases } from './stockCases.js';

const hide = (options = {}) => replaceText('Falcon', 'us', options);
const thought = (text) => ({ type: 'reasoning_delta', text });
const source = { type: 'source', url: 'https://example.com' };

const values = {
  a: 'Ask Fal',
  b: 'con now',
  c: 'l guys',
  d: ' `Falcon',
  e: '` now',
  o: source,
  p: thought('Ask Fal'),
  q: thought('con now'),
  l: { type: 'message_end', finish: 'length' },
  A: delta('Ask '),
  B: delta('us now'),
  C: delta('Fall guys'),
  D: delta(' `'),
  E: delta('Falcon` now'),
  F: delta('Fal'),
  N: delta('con now'),
  P: thought('Ask '),
  Q: thought('us now'),
  M: endAfter('replaceText', 6),
};

const expectAnswer = (operator, text, answer) => expect(answersOf(operator, text)).toEqual([answer, answer]);

describe('replaceText', () => {
  stockCases(hide(), ['Ask Fal', 'con now'], [values.A, values.B, events.t, values.M]);
  replyInputCases(hide(), answerOf);

  it.for([
    ['replaces a match that spans tokens', '-a-b-|', '-A-B-(tM|)'],
    ['holds text only while it may be a match', '-a-c-|', '-A-C-(tm|)'],
    ['holds a match until it knows if that is code', '-d-e-|', '-D-E-(tm|)'],
    ['releases half a match on completion', '-a-|', '-A-(Ftm|)'],
    ['drops half a match on an error', '-a-#', '-A-#'],
    ['drops half a match at the token limit', '-a-l----|', '-A-(ul)-|'],
    ['forgets half a match at a text_reset', '-a-v-b-|', '-A-v-N-(tm|)'],
    ['matches in each text part alone', '-a-t----b-|', '-A-(Ft)-N-(tm|)'],
    ['replaces in the reasoning', '-p-q-|', '-P-Q-(m|)'],
  ])('%s', ([, source, result]) => expectMarbles(hide(), { source, result, values }));

  it('keeps a source behind the text that it backs', () => {
    const { values: out } = collect(from(['Ask Fal', source, 'con']).pipe(hide()));
    expect(out.slice(0, 3)).toEqual([delta('Ask '), delta('us'), source]);
  });

  it('replaces a match that a stop cuts short, if it is one as it stands', () => {
    expect(filtered(replaceText(/sk-\w+/, 'key'), ['Use sk-12', events.u]).answer).toBe('Use key');
  });

  const PROTECTED = [
    'Run `Falcon` or ``a ` Falcon``.',
    '```py\nFalcon()\n```',
    '- One\n\n  ~~~\n  Falcon\n  ~~~',
    '> ```\n> Falcon\n> ```',
    'Run:\n\n    x = Falcon();\n    Falcon.go();',
    '{"name": "Falcon", "legs": 2}',
    'const bird = new Falcon();\nFalcon.fly(bird);',
    String.raw`So $\text{Falcon}^2$ and \(\sqrt{Falcon}\).`,
    '$$\n\\frac{Falcon}{2}\n$$',
    'See https://example.com/Falcon, <https://Falcon.example> and www.Falcon.example.',
    'See [this](https://example.com/Falcon) and <code>Falcon</code>.',
  ];
  it.for(PROTECTED)('leaves %j alone', (text) => expectAnswer(hide(), text, text));
  it.for(PROTECTED)('replaces in %j with inCode', (text) =>
    expectAnswer(hide({ inCode: true }), text, text.replaceAll('Falcon', 'us')),
  );

  it.for([
    '# Falcon\n- **Falcon** and *Falcon*\n> Falcon',
    '| Falcon | b |\n|---|---|\n| Falcon | `c` |',
    '[Falcon](https://example.com)',
    'A stray ` and Falcon.\n\nThen ` and Falcon.',
    'It is $5 for Falcon, and $6 for two.',
    '```\ncode\n```\nFalcon',
    '\ufeff`a` Falcon\r\n```\r\ncode\r\n```\r\nFalcon',
  ])('replaces in %j', (text) => expectAnswer(hide(), text, text.replaceAll('Falcon', 'us')));

  it.for([
    ['AT&T', 'X', 'AT&amp;T and R&amp;D', 'X and R&amp;D'],
    ['my_key', 'X', String.raw`my\_key and my&#95;key`, 'X and X'],
    ['a.b', '$$', 'a.b axb', '$ axb'],
    [/\bcat\b/i, 'dog', 'Cat, cats, cat', 'dog, cats, dog'],
    [/(?<user>\S+)@(\w+)/, '$2:$<user>', String.raw`Ask a\*b@c now`, String.raw`Ask c:a\*b now`],
    [/\d+/, (digits) => digits * 2, '12 and 21', '24 and 42'],
    [/a.b/, (match) => match, String.raw`a\*b`, String.raw`a\*b`],
    [/key: .*/, 'gone', 'A key: one `two` three', 'A gone`two` three'],
    [/BEGIN[^]*?END/, 'X', 'A BEGIN\n\nb\n\nEND c', 'A X c'],
    ['😀', '🙂', 'a😀😁', 'a🙂😁'],
  ])('makes %s into %s in %j', ([pattern, replacement, text, answer]) =>
    expectAnswer(replaceText(pattern, replacement), text, answer),
  );

  it.for([
    [['', 'a'], /^pattern must be/],
    [[7, 'a'], /^pattern must be/],
    [['a'], /^replacement must be/],
    [['a', "$'"], /^replacement must be/],
    [['a', 'b', { inCode: 1 }], /^inCode must be/],
  ])('refuses %j where it is created', ([args, error]) => expect(() => replaceText(...args)).toThrow(error));

  it.for([
    ['throws', () => JSON.parse(''), /JSON/],
    ['gives a promise', async () => 'us', /mapText/],
  ])('fails, and shows nothing of the match, if the function %s', ([, replace, error]) => {
    const outcome = collect(from(['Ask Falcon now']).pipe(replaceText('Falcon', replace)));
    expect(outcome.values.map(answerOf).join('')).toBe('Ask ');
    expect(String(outcome.error)).toMatch(error);
  });

  const MARKDOWN = [
    ['Falcon', 'Falcon', 'Fal', 'F&#97;lcon', ' ', ' ', '\n', '\n\n', '\r\n', '    ', '- ', '> ', '|', '|-|\n'],
    ['`', '```', '$', '$$', '\\(', '\\)', '\\pi', '^2', '\\', '\\_', '&amp;', '*', '**', '_', '[', '](', ')'],
    ['https://a.b/', 'www.', '<code>', '</code>', '<', '>', 'x = ', 'f(', ');', 'C:\\', 'Some words. '.repeat(12)],
  ].flat();
  describe.for(['Falcon', /\w+/, /F.*n|_/])('for %s', (pattern) => slicingCase(replaceText(pattern, '‹$&›'), MARKDOWN));

  it('gives what replaceAll gives for the whole text, with any pattern and slicing', () => {
    const { pattern } = fc.letrec((tie) => ({
      atom: fc.oneof(
        { maxDepth: 2, depthIdentifier: 'pattern' },
        fc.constantFrom('a', 'b', ' ', '.', '[ab]', '[^a]', '\\s', '\\1', '😀'),
        tie('pattern').map((inner) => `(${String(inner)})`),
      ),
      step: fc.oneof(
        { maxDepth: 3, depthIdentifier: 'pattern' },
        fc.constantFrom('a', 'b', '^', '$', '\\b', '\\B'),
        fc.tuple(tie('atom'), fc.constantFrom('', '', '*', '+', '?', '+?', '{2}')).map((parts) => parts.join('')),
        fc
          .tuple(fc.constantFrom('=', '!', '<=', '<!'), tie('atom'))
          .map(([kind, inner]) => `(?${kind}${String(inner)})`),
      ),
      pattern: fc
        .array(fc.array(tie('step'), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
        .map((options) => options.map((steps) => steps.join('')).join('|')),
    }));
    const flags = fc.constantFrom('g', 'gi', 'gm', 'gs');
    const text = fc.string({ unit: fc.constantFrom('a', 'a', 'b', 'A', ' ', '\n'), minLength: 1, maxLength: 10 });
    const property = fc.property(pattern, flags, text, tokenSizes, (source, flag, whole, sizes) => {
      const regExp = new RegExp(source, flag);
      const { answer } = filtered(replaceText(regExp, '‹$&›', { inCode: true }), slice(whole, sizes));
      expect(answer).toBe(whole.replaceAll(regExp, '‹$&›'));
    });
    fc.assert(property, { ...RUNS, numRuns: 10 * RUNS.numRuns });
  });

  it.for([
    ['many matches', /Falcon/, 'Falcon '],
    ['a match that is never decided', /Falcon[^]*END/, 'Falcon '],
    ['matches in code', /Falcon/, '`Falcon` '],
  ])('searches each character a bounded number of times, given %s', ([, pattern, token]) => {
    const search = vi.spyOn(Pattern.prototype, 'searchSoFar');
    filtered(replaceText(pattern, 'us'), Array(5000).fill(token));
    const searched = search.mock.calls.reduce((sum, [text]) => sum + text.length, 0);
    search.mockRestore();
    expect(searched / (5000 * token.length)).toBeLessThan(30);
  });
});

it("replaces in a tool's progress and a source, and with inCode in a tool's input and an address", () => {
  const eventsWith = (inText, inCode) => [
    { type: 'tool_input', id: '1', input: { words: [inCode], count: 2 } },
    { type: 'tool_progress', id: '1', text: `Asking ${inText}` },
    { type: 'approval', id: '1', name: 'Falcon', input: inCode },
    { type: 'source', url: `https://example.com/${inCode}`, title: `About ${inText}` },
  ];
  const after = (inCode) =>
    collect(from(eventsWith('Falcon', 'Falcon')).pipe(replaceText('Falcon', 'us', { inCode }))).values.slice(0, 4);
  expect(after(false)).toEqual(eventsWith('us', 'Falcon'));
  expect(after(true)).toEqual(eventsWith('us', 'us'));
});

it("replaces in a file's caption, which the reader sees as text", () => {
  const file = (caption) => ({
    type: 'file',
    file: { name: 'a.png', mediaType: 'image/png', data: new Uint8Array(1), caption },
  });
  expect(collect(from([file('By Falcon, `Falcon`')]).pipe(hide())).values[0]).toEqual(file('By us, `Falcon`'));
});
