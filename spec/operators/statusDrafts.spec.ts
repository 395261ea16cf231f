import { from } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown } from '../../channels/markdown/channel.js';
import { defineChannel } from '../../lib/model/channel.js';
import { toDraftUpdates } from '../../operators/toDraftUpdates.js';
import { collect, draft, events, expectMarbles, message, texts } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const status = (text: string, ...tools) => ({ ...draft(text), status: true, ...(tools.length > 0 && { tools }) });
const search = { id: '1', name: 'search', done: false };
const fetching = { id: '2', name: 'fetch', done: false };
const searched = { ...search, done: true };
const thought = (text: string) => ({ type: 'reasoning_delta', text }) as const;
const tool = (id: string, name: string) => ({ type: 'tool_start', id, name }) as const;

const drafts = (options?) => toDraftUpdates(markdown, { status: true, throttleMs: 2, ...options });
const shown = (inputs, options?) => texts(collect(from(inputs).pipe(drafts({ throttleMs: 0, ...options }))).values);

const values = {
  a: 'One',
  p: '\n\n',
  w: thought(' \n'),
  g: tool('2', 'fetch'),
  A: draft('One'),
  X: message('One'),
  R: status('💭 Thinking.'),
  Q: status('💭 Thinking.Thinking.'),
  S: status('🔧 search', search),
  B: status('🔧 search, fetch', search, fetching),
  G: status('🔧 fetch', searched, fetching),
  W: status('💭 …', searched),
};

describe('toDraftUpdates with status', () => {
  stockCases(drafts(), [events.r, 'One'], [values.R, values.X]);

  it.for([
    ['shows reasoning until the answer begins', '-r--r--a--|', '-R--Q--A--(X|)'],
    ['shows the tools that are running', '-s--g--f--|', '-S--B--G--|'],
    ['stops showing a tool that has ended', '-s--f--|', '-S--W--|'],
    ['forgets tools when the model responds again', '-s-m-g--|', '-S---G--|'],
    ['makes the text before a tool final first', '-a--s------a-|', '-A--(XS)---A-(X|)'],
    ['shows a status again after a message took its place', '-r--a-t-r-|', '-R--A-X-R-|'],
    ['never covers an answer that is being written', '-a--r--t---|', '-A-----X---|'],
    ['takes white space for no answer', '-p-r-|', '---R-|'],
    ['sends none that is empty or unchanged', '-w-r--w--|', '---R-----|'],
    ['shares one throttle with the answer', '-ra--|', '-R-A-(X|)'],
    ['shows nothing when a tool ends after the answer', '-s--a-t-f--|', '-S--A-X----|'],
    ['never makes a status final, even on an error', '-r-#', '-R-#'],
  ])('%s', ([, source, result]) => expectMarbles(drafts(), { source, result, values }));

  it('sends no stale status after a message', () =>
    expectMarbles(drafts({ throttleMs: 5 }), { source: '-rrat----|', result: '-R--X----|', values }));

  it('shows the line that a function words, as literal text', () =>
    expectMarbles(drafts({ status: ({ tools: [{ input, done }] }) => (done ? '*Found*' : `For ${input.q}`) }), {
      source: '-s--i--f--|',
      result: '----I--F--|',
      values: {
        i: { type: 'tool_input', id: '1', input: { q: 'cats' } },
        I: status('For cats', { ...search, input: { q: 'cats' } }),
        F: status(String.raw`\*Found\*`, { ...searched, input: { q: 'cats' } }),
      },
    }));

  it('carries a bounded list of tools', () => {
    const many = Array.from({ length: 150 }, (_, id) => tool(`${id}`, 'search'));
    const { tools }: any = collect(from(many).pipe(drafts({ throttleMs: 0 }))).values.at(-1);
    expect([tools.length, tools.at(-1).id]).toEqual([100, '149']);
  });

  it('is off by default', () =>
    expectMarbles(toDraftUpdates(markdown), { source: '-r-s-f-|', result: '-------|', values }));

  it('shows only the status and then the whole answer in progress mode', () =>
    expectMarbles(drafts({ mode: 'progress', status: undefined }), {
      source: '-r--s--a--p--|',
      result: '-R--S--------(X|)',
      values,
    }));

  it("escapes the model's text, and has the channel render it", () => {
    expect(shown([thought('**Plan**\n\n- [a](b)'), tool('1', '_x_')])).toEqual([
      String.raw`💭 \*\*Plan\*\* - \[a\](b)`,
      String.raw`🔧 \_x\_`,
    ]);
    const loud = defineChannel({ ...markdown, render: (text) => ({ text: text.toUpperCase() }) });
    const { values: updates } = collect(from([events.s]).pipe(toDraftUpdates(loud, { status: true })));
    expect(updates).toEqual([status('🔧 SEARCH', search)]);
  });

  it('shows the end of long reasoning, from the start of a word', () => {
    expect(shown([thought(`${'earlier '.repeat(500)}now`)])).toEqual([`💭 …${'earlier '.repeat(19)}now`]);
  });

  it('keeps to a small limit without dividing an emoji', () => {
    expect(shown([thought(`${'👩‍👩‍👧'.repeat(30)}\ud83d`)], { textChunkLimit: 25 })).toEqual(['💭 …👩‍👩‍👧👩‍👩‍👧']);
  });

  it('shows nothing where nothing fits', () => {
    expect(shown([events.r], { textChunkLimit: 2 })).toEqual([]);
  });
});
