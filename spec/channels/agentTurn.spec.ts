// An agent's turn through each real transport, on fake timers.
import { concat, concatMap, EMPTY, from, ignoreElements, NEVER, of, timer } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { feishuTransport } from '../../channels/feishu/transport.js';
import { slackTransport } from '../../channels/slack/transport.js';
import { createBudget, markdown, sendReply } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { wasThrottled } from '../fakes/fake.js';
import * as feishu from '../fakes/feishu.js';
import * as slack from '../fakes/slack.js';
import { LATENCY_MS, onFakeTimers, readerOf } from '../soak/round.js';
import { SUBJECTS } from '../soak/subjects.js';

const MINUTE = 60_000;
const pause = (ms) => timer(ms).pipe(ignoreElements());
/** A number among the inputs is a pause. */
const script = (...inputs) =>
  from(inputs).pipe(concatMap((input) => (typeof input === 'number' ? pause(input) : of(input))));
const start = { type: 'tool_start', id: '1', name: 'build' };
const end = { type: 'tool_end', id: '1' };
const request = { type: 'approval', id: '1', name: 'build' };
const steps = { draft: { status: 'steps' } };

function reply(source, chat, options = {}) {
  const notes = [];
  const sending = sendReply(source, chat, {
    budget: createBudget(),
    onNote: ({ code }) => notes.push(code),
    ...options,
  });
  return { notes, ending: sending.catch((error) => error) };
}

beforeEach(() => void vi.useFakeTimers({ now: 1_800_000_000_000 }));
afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS.flatMap((subject) => subject.variants.map((variant) => ({ subject, variant }))))(
  '$subject.name, $variant',
  ({ subject, variant }) => {
    function setUp() {
      const { fake, read } = subject.create();
      const chat = subject.connect(fake.inProcess(LATENCY_MS))(variant, 1);
      const shown = () =>
        read(variant, 1).map(({ content, buttons }) => ({ text: readerOf(chat).read(content).trim(), buttons }));
      return { fake, chat, shown };
    }

    it('keeps showing work for a tool of 15 minutes, within the rate limits', async () => {
      const { fake, chat, shown } = setUp();
      const began = Date.now();
      // An interaction's token lasts for 15 minutes, and its answer must come within those.
      const minutes = variant === 'interaction' ? 14 : 15;
      const { ending } = reply(script(start, minutes * MINUTE, end, 'Built.'), chat, steps);
      expect(await onFakeTimers(ending)).toMatchObject({ seen: 'Built.' });
      expect(shown()).toEqual([{ text: 'Built.' }]);
      expect(fake.calls.filter(wasThrottled)).toEqual([]);

      // Where there is a preview, the tool's time must move on. Elsewhere, typing must.
      const hasPreview = chat.channel.livePreview && Boolean(chat.editing ?? chat.draft);
      const accepted = fake.calls.filter(
        ({ response }) => (response.status ?? 200) < 300 && response.body?.ok !== false,
      );
      const signs = accepted.filter(({ body }) => !hasPreview || /build · \d+\\*:\d\d/.test(JSON.stringify(body)));
      const times = [began, ...signs.map(({ at }) => at), began + minutes * MINUTE];
      const longestGap = Math.max(...times.slice(1).map((at, index) => at - times[index]));
      expect(longestGap).toBeLessThanOrEqual(chat.editing?.maxEdits ? 3 * MINUTE : 30_000);
      expect(signs.length).toBeLessThan(minutes * 15);
    });

    it('asks for approval, with buttons where there are any', async () => {
      const { chat, shown } = setUp();
      const buttons = [{ label: 'Yes', data: 'yes:1' }];
      const approval = ({ name }) => ({ text: `Run ${name}?`, buttons });
      const { ending } = reply(script('One moment.', start, 3000, request), chat, { ...steps, approval });
      expect(await onFakeTimers(ending)).toMatchObject({ finish: 'paused', seen: 'One moment.\n\nRun build?' });
      const [first, question, ...others] = shown();
      expect([first, question.text.slice(0, 10)]).toEqual([{ text: 'One moment.' }, 'Run build?']);
      expect([question, ...others].flatMap((message) => message.buttons ?? [])).toEqual(chat.buttons ? buttons : []);
    });
  },
);

it.for(['telegram', 'discord', 'slack', 'whatsapp', 'feishu'])(
  'never cuts an id that is too long for %s',
  async (name) => {
    const subject = SUBJECTS.find((each) => each.name === name);
    const { fake, read } = subject.create();
    const [variant] = subject.variants;
    const approval = ({ id }) => ({ text: 'Run it?', buttons: [{ label: 'Yes', data: id }] });
    const source = of({ ...request, id: 'x'.repeat(6000) });
    const error = await onFakeTimers(reply(source, subject.connect(fake.inProcess())(variant, 1), { approval }).ending);
    expect(error).toMatchObject({ code: 'buttons', finish: 'paused', reason: expect.stringContaining('a short key') });
    expect(read(variant, 1).map(({ content, buttons }) => [content.text, buttons])).toEqual([['Run it?', undefined]]);
  },
);

it("sends a question's buttons with it, also when that interrupts a draft's wait", async () => {
  const subject = SUBJECTS.find(({ name }) => name === 'telegram');
  const { fake } = subject.create();
  const approval = () => ({ text: 'Run it?', buttons: [{ label: 'Yes', data: 'yes' }] });
  const chat = subject.connect(fake.inProcess(LATENCY_MS))('private', 1);
  await onFakeTimers(reply(script(start, 300, request), chat, { ...steps, approval }).ending);
  expect(fake.callsTo(/sendMessage$|ReplyMarkup/).map(({ body }) => [body.text, 'reply_markup' in body])).toEqual([
    ['Run it?', true],
  ]);
});

it('spreads a capped number of edits over a long tool, and shows the answer within two seconds', async () => {
  const edits = [];
  const memory = memoryTransport(markdown, {
    fail: ({ name, content }) => {
      if (name === 'edit') edits.push([Date.now(), content.text]);
    },
  });
  const chat = { ...memory, editing: { ...memory.editing, maxEdits: 20 } };
  const began = Date.now();
  await onFakeTimers(reply(script(start, 15 * MINUTE, end, 2000, 'Built', 5000, '.'), chat, steps).ending);
  const minutes = edits.map(([at]) => (at - began) / MINUTE);
  expect(edits.length).toBeLessThanOrEqual(20);
  expect(Math.max(...minutes.slice(1).map((at, index) => at - minutes[index]))).toBeLessThan(2.5);
  expect(edits.slice(-2)).toEqual([
    [expect.toSatisfy((at) => at - began <= 15 * MINUTE + 4000), 'Built'],
    [began + 15 * MINUTE + 7000, 'Built.'],
  ]);
});

describe('Slack', () => {
  function setUp(options = {}) {
    const platform = slack.fakeSlack();
    const client = slack.clientFor(platform.fake.inProcess(LATENCY_MS));
    return { ...platform, chat: slackTransport(client, { channel: 'C01', threadTs: slack.THREAD, ...options }) };
  }

  it.for([
    ['has ended', [2000, end, 2000], 'complete'],
    ['has failed', [2000, { ...end, error: true }, 2000], 'error'],
    ['has failed just before the answer', [300, { ...end, error: true }], 'error'],
    ['has failed before its card was confirmed', [20, { ...end, error: true }], 'error'],
    ['waits', [2000, request], 'pending'],
  ] as const)('has a true card for a tool that %s', async ([, inputs, status]) => {
    const { chat, read } = setUp({ native: slack.RECIPIENT });
    await onFakeTimers(reply(script(start, ...inputs, 'So.'), chat, { draft: { status: true }, typing: false }).ending);
    expect(read('C01')).toMatchObject([{ text: 'So.', streaming: false, tasks: { 1: { title: 'build', status } } }]);
  });

  it.for([
    [true, 'build · 0:10'],
    ['steps', 'build · &lt;!channel&gt; · 0:10'],
  ])('shows progress on a card only in a checklist, and there as text: %s', async ([status, title]) => {
    const { chat, read, pings } = setUp({ native: slack.RECIPIENT });
    const source = script(start, { type: 'tool_progress', id: '1', text: '<!channel>' }, 15_000, end, 'So.');
    const { ending } = reply(source, chat, { draft: { status } });
    await vi.advanceTimersByTimeAsync(12_000);
    expect(read('C01')[0].tasks[1]).toEqual({ title, status: 'in_progress' });
    await onFakeTimers(ending);
    expect(pings).toEqual([]);
  });

  it.for([
    ['an answer', of('So.'), {}],
    ['silence', of('NO_REPLY'), {}],
    ['a cancel', NEVER, { cancel: timer(6 * MINUTE) }],
  ])("shows a thread's status until %s", async ([, last, options]) => {
    const { chat, statusOf } = setUp({ typingText: 'denkt nach…' });
    const { ending } = reply(concat(pause(5 * MINUTE), last), chat, options);
    await vi.advanceTimersByTimeAsync(4 * MINUTE);
    expect(statusOf('C01')).toBe('denkt nach…');
    await onFakeTimers(ending);
    expect(statusOf('C01')).toBe('');
  });

  it('loses only the status where that is refused', async () => {
    const { chat, fake } = setUp();
    fake.inject(/setStatus/, { kind: 'answer', response: slack.refusal('missing_scope') });
    const { ending, notes } = reply(script(5 * MINUTE, 'So.'), chat);
    expect(await onFakeTimers(ending)).toMatchObject({ seen: 'So.' });
    expect([notes, fake.callsTo(/setStatus/).length]).toEqual([['typing-failed'], 1]);
  });

  it('has no status outside a thread', () => expect(setUp({ threadTs: undefined }).chat.typing).toBeUndefined());
});

describe('Feishu', () => {
  const question = feishu.questionIn('oc_1');
  function setUp() {
    const platform = feishu.fakeFeishu();
    const client = feishu.clientFor(platform.fake.inProcess(LATENCY_MS));
    return { ...platform, chat: feishuTransport(client, { chatId: 'oc_1', replyTo: question }) };
  }

  it.for([
    ['an answer', of('So.'), {}, undefined],
    ['no answer', EMPTY, {}, undefined],
    ['a cancel', NEVER, { cancel: timer(6 * MINUTE) }, undefined],
    ['an answer, though its id was lost', of('So.'), {}, { kind: 'dropAfter' }],
  ])('has a reaction on the question until %s', async ([, last, options, fault]) => {
    const { chat, fake, reactions } = setUp();
    fake.inject(/reactions/, fault);
    const { ending } = reply(concat(pause(5 * MINUTE), last), chat, options);
    await vi.advanceTimersByTimeAsync(4 * MINUTE);
    expect([[...reactions], fake.callsTo(/reactions/).length]).toEqual([[question], 1]);
    await onFakeTimers(ending);
    expect([...reactions]).toEqual([]);
  });

  it('loses only the reaction without its scope', async () => {
    const { chat, fake, scopes } = setUp();
    scopes.delete('im:message.reactions:write_only');
    const { ending, notes } = reply(script(MINUTE, 'So.'), chat);
    expect(await onFakeTimers(ending)).toMatchObject({ seen: 'So.' });
    expect([notes, fake.callsTo(/reactions/).length]).toEqual([['typing-failed'], 1]);
  });

  it('tells of a reaction that cannot be removed', async () => {
    const { chat, fake } = setUp();
    fake.inject(/DELETE .*reactions/, { kind: 'answer', response: feishu.refusal(230002) });
    const { ending, notes } = reply(script(1000, 'So.'), chat);
    expect([await onFakeTimers(ending), notes]).toMatchObject([{ seen: 'So.' }, ['typing-left']]);
  });
});
