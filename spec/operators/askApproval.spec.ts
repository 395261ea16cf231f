import { concatWith, from, map, NEVER, of, pipe, throwError, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import {
  askApproval,
  deliver,
  finalAnswerOnly,
  markdown,
  replaceText,
  replyStages,
  sendTo,
  streamReply,
} from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { collect, delta, events, expectMarbles, marbles } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const yes = (id) => [{ label: 'Yes', data: `yes:${id}` }];
const approval = ({ id, name }) => ({ text: `Run ${name}?`, buttons: yes(id) });
const request = (id, name, more?) => ({ type: 'approval', id, name, ...more }) as const;
const buttons = (id) => ({ type: 'buttons', buttons: yes(id) }) as const;
const values = {
  a: 'One',
  A: delta('One'),
  p: request('p', 'search', { toolId: '1' }),
  z: { type: 'message_end', finish: 'stopped' },
  k: { type: 'buttons', buttons: [] },
  Q: delta('Run search?'),
  K: buttons('p'),
};

describe('askApproval', () => {
  const { A, p, k, Q, K } = values;
  stockCases(askApproval(approval), ['One', p], [A, p, events.t, events.m, k, Q, K]);

  it.for([
    ['asks on completion', '-a-p-|', '-A-p-(tmkQK|)'],
    ['asks once for one id', '-p-p-|', '-p-p-(kQK|)'],
    ['does not ask once the tool has ended', '-p-f-|', '-p-f-|'],
    ['does not ask after a stop', '-p-z|', '-p-z|'],
    ['does not ask after an error', '-p-#', '-p-#'],
  ])('%s', ([, source, result]) => expectMarbles(askApproval(approval), { source, result, values }));

  it.for([undefined, 'Run?', { text: ' ' }, { text: 'Run?', buttons: {} }, Promise.resolve({ text: 'Run?' })])(
    'says what it needs when the function returns %o',
    (result) => expect(collect(of(p).pipe(askApproval(() => result))).error.message).toContain('{ text, buttons }'),
  );
});

/** Runs a reply on virtual time. The chat is a line for each message, with the data of its buttons. */
function run(inputs, options = {}, { change = (chat) => chat, send = sendTo, ...chatOptions } = {}) {
  const outcome = { notes: [], calls: [] };
  marbles((m) => {
    const fail = (call) => (outcome.calls.push(call.name), chatOptions.fail?.(call));
    const chat = change(memoryTransport(markdown, { latencyMs: 5, ...chatOptions, fail }, m.scheduler));
    const onNote = ({ code }) => outcome.notes.push(code);
    (Array.isArray(inputs) ? from(inputs) : inputs(m))
      .pipe(send(chat, { typing: false, onNote, ...options }))
      .subscribe({ next: (result) => (outcome.result = result), error: (error) => (outcome.error = error) });
    m.flush();
    outcome.chat = chat
      .view()
      .messages.map(({ text, buttons: under }) => [text, ...(under?.map(({ data }) => `[${data}]`) ?? [])].join(' '));
  })();
  return outcome;
}
const withoutAdd = { change: (chat) => ({ ...chat, buttons: { check() {} } }), preview: 'none' };
const MODES = [{ mode: 'draft' }, { mode: 'blocks', humanDelay: {} }, { mode: 'final' }];
const SETUPS = [...MODES, ...MODES.map((mode) => ({ ...mode, transform: String })), { filter: finalAnswerOnly() }];

describe('a reply that ends on requests for approval', () => {
  const inputs = ['Let me see.', request('a', 'ls', { input: { path: '.' }, toolId: 'x' }), request('b', 'rm')];
  const asked = ['Let me see.', 'Run ls? [yes:a]', 'Run rm? [yes:b]'];

  it.for(SETUPS)('asks each in a message of its own, with %o', (options) => {
    const { chat, result, notes } = run(inputs, { ...options, approval });
    expect(chat).toEqual(asked);
    expect(result).toMatchObject({
      finish: 'paused',
      markdown: 'Let me see.',
      seen: 'Let me see.\n\nRun ls?\n\nRun rm?',
    });
    expect(result.approvals).toEqual([
      { id: 'a', name: 'ls', input: { path: '.' } },
      { id: 'b', name: 'rm' },
    ]);
    expect(notes).not.toContain('unsendable');
  });

  it.for(['edits', 'draft', 'stream'])('takes the place of a checklist, in a preview by %s', (preview) => {
    const source = (m) => m.cold('s 2s m 2s p|', { ...events, ...values });
    expect(run(source, { approval, draft: { status: 'steps' } }, { preview }).chat).toEqual(['Run search? [yes:p]']);
  });

  it('sends a question and its buttons in one call', () => {
    expect(run(inputs, { approval, mode: 'final' }, { latencyMs: 0 }).calls).toEqual(['send', 'send', 'send']);
  });

  it('gives the same from the stages by hand, through JSON', () => {
    const copy = map((value) => JSON.parse(JSON.stringify(value)));
    const send = (chat, options) =>
      pipe(...replyStages(chat, options).flatMap(({ operator }) => [operator, copy]), deliver(chat, options));
    for (const mode of MODES) expect(run(inputs, { ...mode, approval }, { send }).chat).toEqual(asked);
  });

  it('gives a note, and asks nothing, without the option', () => {
    expect(run(inputs.slice(0, 2))).toMatchObject({
      chat: ['Let me see.'],
      notes: ['unsendable'],
      result: { finish: 'paused' },
    });
  });

  it('is no failure after nothing but reasoning', () => {
    expect(run([events.r, inputs[2]], { approval }).chat).toEqual(['Run rm? [yes:b]']);
  });

  it('is not paused if it was stopped, or failed', () => {
    const stopped = run(() => from(inputs).pipe(concatWith(NEVER)), { approval, signal: timer(9) });
    expect(stopped).toMatchObject({ chat: ['Let me see.'], result: { finish: 'stopped', approvals: [] } });
    const failed = run(() => from(inputs).pipe(concatWith(throwError(() => new Error('Broken')))), { approval });
    expect(failed).toMatchObject({ chat: ['Let me see.'], error: { code: 'source', finish: 'complete' } });
  });

  it('still asks where the chat has no buttons', () => {
    const { chat, notes } = run(inputs, { approval }, { change: (each) => ({ ...each, buttons: undefined }) });
    expect([chat, notes[0]]).toEqual([['Let me see.', 'Run ls?', 'Run rm?'], 'buttons-not-sent']);
  });

  it("keeps the reply's own buttons from taking the place of a question's", () => {
    for (const mode of MODES)
      expect(run(inputs, { ...mode, approval, buttons: yes('own') }).chat).toEqual([...asked, '↓ [yes:own]']);
  });

  it('shows transform the question, its labels, and the names and progress in a checklist', () => {
    const shown = [];
    const source = (m) =>
      m.cold('a 2s b 2s c 2s |', {
        a: { type: 'tool_start', id: '1', name: 'Falcon' },
        b: { type: 'tool_progress', id: '1', text: 'At Falcon' },
        c: request('p', 'Falcon 2'),
      });
    const options = {
      approval: ({ name }) => ({ text: `Run ${name}?`, buttons: [{ label: name, data: 'yes' }] }),
      transform: (text) => text.replaceAll('Falcon', 'X'),
      draft: { status: 'steps' },
    };
    const change = (chat) => (chat.views.subscribe((view) => shown.push(view)), chat);
    const { chat, result } = run(source, options, { change });
    expect([chat, result.approvals[0].name]).toEqual([['Run X 2? [yes]'], 'Falcon 2']);
    expect(JSON.stringify(shown)).toContain('⏳ X · At X');
    expect(JSON.stringify(shown)).not.toContain('Falcon');
  });

  it('blames the function if that throws', () => {
    expect(run(inputs, { approval: () => JSON.parse('{') })).toMatchObject({
      chat: ['Let me see.'],
      error: { code: 'filter' },
    });
  });
});

describe('buttons in mid-reply', () => {
  const inputs = ['One', buttons(1), 'Two', events.m, buttons(2), 'Three'];
  const placed = ['One [yes:1]', 'Two [yes:2]', 'Three'];

  it.for(SETUPS)('go under the text before them, with %o', (options) => {
    expect(run(inputs, options)).toMatchObject({ chat: placed, result: { seen: 'One\n\nTwo\n\nThree' } });
    expect(run(inputs, options, withoutAdd).chat).toEqual(placed);
  });

  it('show while the source waits for the click', () => {
    for (const options of SETUPS)
      expect(run(() => of('One', buttons(1)).pipe(concatWith(NEVER)), { ...options, cancel: timer(50) }).chat).toEqual([
        'One [yes:1]',
      ]);
  });

  it('are added to a message that has left, or else follow it', () => {
    const late = (m) => m.cold('at 1s b|', { ...events, a: 'One', b: buttons(1) });
    expect(run(late).chat).toEqual(['One [yes:1]']);
    expect(run(late, { mode: 'blocks', coalesce: { idleMs: 0 } }, withoutAdd).chat).toEqual(['One', '↓ [yes:1]']);
  });

  it('get a message of their own after other buttons, and stay above later text', () => {
    const source = (m) => m.cold('s 2s bc 2s a|', { ...events, a: 'One', b: buttons(1), c: buttons(2) });
    expect(run(source, { draft: { status: true } }).chat).toEqual(['↓ [yes:1]', '↓ [yes:2]', 'One']);
  });

  it("can be put on a message by a user's operator", () => {
    const send = (chat, options) =>
      pipe(
        streamReply(chat),
        map((update) => ({ ...update, buttons: yes(1) })),
        deliver(chat, options),
      );
    expect(run(['One'], {}, { send }).chat).toEqual(['One [yes:1]']);
  });

  it('are among the undelivered, in their place, and can be delivered later', () => {
    const { result } = run(inputs, { mode: 'final', cancel: timer(1) });
    expect(result.undelivered.map(({ text }) => text)).toEqual(['↓', 'Two', '↓', 'Three']);
    const stored = JSON.parse(JSON.stringify(result.undelivered));
    expect(run(stored, {}, { send: deliver }).chat).toEqual(['↓ [yes:1]', ...placed.slice(1)]);
  });

  it('are left out under a file that holds several questions', () => {
    const { chat, notes, result } = run([...inputs, events.m, 'Four'], { mode: 'final', maxMessages: 1 });
    expect([chat, result.undelivered.length]).toEqual([['reply.md'], 2]);
    expect(notes).toContain('buttons-not-sent');
  });

  it('fail the reply at its end if they are not valid, and cost no text', () => {
    const { chat, error } = run(['One', { type: 'buttons', buttons: [{ label: 'Yes' }] }, 'Two', buttons(2)]);
    expect(chat).toEqual(['One', 'Two [yes:2]']);
    expect(error).toMatchObject({ code: 'buttons', reason: expect.stringContaining('buttons[0].data must be') });
  });
});

describe('a question under maxMessages', () => {
  const parts = ['One', events.t, 'Two', events.t, 'Three'];
  const withoutButtons = { change: (chat) => ({ ...chat, buttons: undefined }) };

  it.for(MODES)('stays out of the file for the rest of the reply, with %o', (mode) => {
    const inputs = ['One', buttons(1), 'Two', buttons(2), request('a', 'ls'), request('b', 'rm')];
    const { chat, result } = run(inputs, { ...mode, approval, maxMessages: 3 });
    expect(chat).toEqual(['One [yes:1]', 'reply.md', 'Run rm? [yes:b]']);
    expect(result.seen).toBe('One\n\nTwo\n\nRun ls?\n\nRun rm?');
  });

  it("keeps its buttons before those of the reply's end", () => {
    const options = { mode: 'draft', approval, buttons: yes('end'), maxMessages: 2 };
    const { chat } = run([...parts, request('a', 'ls'), request('b', 'rm')], options);
    expect(chat).toEqual(['reply.md', 'Run rm? [yes:b]']);
  });

  it('keeps no place for buttons that the chat cannot show', () => {
    const { chat } = run(['One', request('a', 'ls')], { mode: 'final', approval, maxMessages: 2 }, withoutButtons);
    expect(chat).toEqual(['One', 'Run ls?']);
  });
});

it.for(SETUPS)('lists the sources before the questions, with %o', (options) => {
  const inputs = [
    'Fact.',
    { type: 'source', url: 'https://a.com/', title: 'A' },
    request('a', 'ls'),
    request('b', 'rm'),
  ];
  const { chat } = run(inputs, { ...options, approval });
  expect(chat.join('\n').replace(/\n+/g, ' ')).toBe('Fact. [1] 1. [A](https://a.com/) Run ls? [yes:a] Run rm? [yes:b]');
});

it('gives the requests with the error if a question cannot be sent, and keeps them out of its log', () => {
  const fail = ({ name, count }) => (name === 'send' && count > 1 ? { kind: 'fatal' } : undefined);
  const { chat, error } = run([request('a', 'ls'), request('b', 'rm')], { mode: 'final', approval }, { fail });
  expect([chat, error.finish, error.approvals.map(({ id }) => id)]).toEqual([
    ['Run ls? [yes:a]'],
    'paused',
    ['a', 'b'],
  ]);
  expect(Object.keys(error)).not.toContain('approvals');
});

it('hides a secret from the question, and gives the bot the true input', () => {
  const { chat, result } = run([request('a', 'curl', { input: { key: 'sk-1' } })], {
    filter: replaceText(/sk-\d/, 'REDACTED', { inCode: true }),
    approval: ({ input }) => ({ text: `Use ${input.key}?` }),
  });
  expect([chat, result.approvals[0].input]).toEqual([['Use REDACTED?'], { key: 'sk-1' }]);
});

it.for([
  [{ type: 'approval', name: 'ls' }, 'approval needs a string as id'],
  [{ type: 'tool_progress', id: '1', text: 5 }, 'tool_progress needs a string as id and as text'],
  [{ type: 'buttons' }, 'buttons needs an array'],
  [{ type: 'file', file: { name: 'a', mediaType: 'text/plain', data: 'a' } }, 'a Uint8Array as data'],
])('says what %j lacks', ([event, message]) => expect(run([event]).error.message).toContain(message));

describe('buttons as a function', () => {
  const byFinish = { buttons: ({ finish, markdown: text }) => (finish === 'refusal' ? [] : yes(`${finish} ${text}`)) };

  it.for([
    [['One'], 'One [yes:complete One]'],
    [['One', { type: 'message_end', finish: 'refusal' }], 'One'],
    [['One', request('a', 'ls')], 'One [yes:paused One]'],
  ])('depend on how %j ended', ([inputs, shown]) => {
    for (const mode of MODES) expect(run(inputs, { ...mode, ...byFinish }).chat).toEqual([shown]);
  });

  it('know of a stop', () => {
    expect(run(() => of('One').pipe(concatWith(NEVER)), { ...byFinish, signal: timer(9) }).chat).toEqual([
      'One [yes:stopped One]',
    ]);
  });

  it('fail the reply after its text if the function throws', () => {
    expect(run(['One'], { buttons: () => JSON.parse('{') })).toMatchObject({
      chat: ['One'],
      error: { code: 'buttons', cause: expect.any(SyntaxError) },
    });
  });

  it('are refused by deliver, which does not know how the model ended', () => {
    expect(() => deliver(memoryTransport(markdown), byFinish)).toThrow(/Only sendTo and sendReply/);
  });
});
