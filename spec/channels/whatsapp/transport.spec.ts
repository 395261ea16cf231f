import { inspect } from 'node:util';
import { concat, delay, of } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { whatsappTransport } from '../../../channels/whatsapp/transport.js';
import { createBudget, DeliveryError, sendReply } from '../../../index.js';
import { wasThrottled } from '../../fakes/fake.js';
import { account, fakeWhatsApp, QUESTION, refusal } from '../../fakes/whatsapp.js';

const READER = '15550001111';
const BY_PARAGRAPH = { chunk: { chunkMode: 'newline' } };

let whatsapp, wire, budget;
beforeEach(() => {
  whatsapp = fakeWhatsApp();
  budget = createBudget();
});

const transport = (chat) => whatsappTransport({ ...account(wire), to: READER, ...chat });
const reply = (source, chat = {}, options = {}) => sendReply(source, transport(chat), { budget, ...options });
const isSend = ({ body }) => body.type === 'text';
const answer = (response) => ({ kind: 'answer', response });

describe('over HTTP', () => {
  beforeEach(async () => void (wire = await whatsapp.fake.listen()));
  afterEach(() => wire.close());

  it("sends WhatsApp's marks in order, quotes once and previews no link", async () => {
    const { receipts } = await reply(of('See **a**\n\nhttps://example.com'), { replyTo: QUESTION }, BY_PARAGRAPH);
    expect(whatsapp.messages(READER)).toEqual([
      { id: receipts[0].id, content: { text: 'See *a*' }, quotes: QUESTION, linkPreview: false },
      { id: receipts[1].id, content: { text: 'https://example.com' }, quotes: undefined, linkPreview: false },
    ]);
  });

  it('passes on linkPreview and extra', async () => {
    await reply(of('Hi'), { linkPreview: true, extra: { biz_opaque_callback_data: 'order-1' } });
    expect(whatsapp.fake.calls).toMatchObject([
      { body: { text: { preview_url: true }, biz_opaque_callback_data: 'order-1' } },
    ]);
  });

  it('reaches a reader who hides their number', async () => {
    await reply(of('Hi'), { to: 'US.1349' });
    expect(whatsapp.texts('US.1349')).toEqual(['Hi']);
  });

  it('takes a group for a group chat', async () => {
    const group = { to: 'Y2FwaV9ncm91cA', extra: { recipient_type: 'group' } };
    await reply(of('Hi'), group);
    expect([transport(group).chat, whatsapp.texts(group.to)]).toEqual(['group', ['Hi']]);
  });

  it('splits a message that is refused as too long', async () => {
    whatsapp.fake.inject(isSend, answer(refusal(100, "Param text['body'] must be at most 4096 characters long.")));
    const text = 'word '.repeat(200).trim();
    await reply(of(text));
    expect(whatsapp.texts(READER)).toHaveLength(2);
    expect(whatsapp.texts(READER).join(' ')).toBe(text);
  });

  it.each([
    ['a reader who cannot be reached', () => whatsapp.block(READER), /131026.*blocked/],
    ['a closed window', () => whatsapp.closeWindow(READER), /131047.*24 hours/],
    ['a deleted number', () => ({ phoneNumberId: '1' }), /does not exist/],
    ['a bad token', () => ({ accessToken: 'wrong-secret' }), /190.*new accessToken/],
    ['a missing permission', () => whatsapp.fake.inject(isSend, answer(refusal(3, 'No', '', 500))), /permission/],
  ])('explains %s after one try, holds the text and shows no token', async (_name, arrange, reason) => {
    const error = await reply(of('Hi'), arrange()).catch((e) => e);
    expect(error).toBeInstanceOf(DeliveryError);
    expect(error).toMatchObject({
      message: expect.stringMatching(reason),
      receipts: [],
      undelivered: [{ text: 'Hi' }],
    });
    expect(whatsapp.fake.calls).toHaveLength(1);
    expect(inspect(error, { depth: null })).not.toContain('-secret');
  });
});

describe('over time', () => {
  beforeEach(() => {
    vi.useFakeTimers();
    wire = whatsapp.fake.inProcess(100);
  });
  afterEach(() => vi.useRealTimers());

  const finished = async (done) => (await Promise.all([done, vi.runAllTimersAsync()]))[0];

  it('keeps typing while the model is slow', async () => {
    await finished(reply(concat(of('One'), of(' two').pipe(delay(55_000))), { replyTo: QUESTION }));
    const { calls } = whatsapp.fake;
    expect(calls.map(({ response }) => response.body.success)).toEqual([true, true, true, undefined]);
    expect(Math.max(...calls.slice(1).map(({ at }, index) => at - calls[index].at))).toBeLessThan(25_000);
  });

  it('stays within the limits of one reader and of the number', async () => {
    const lines = Array.from({ length: 100 }, (_, n) => `Line ${n}`);
    const others = lines.map((line, n) => reply(of(line), { to: `4470${n}` }));
    await finished(Promise.all([reply(of(lines.join('\n\n')), {}, BY_PARAGRAPH), ...others]));
    expect(whatsapp.texts(READER)).toEqual(lines);
    expect(whatsapp.fake.calls.filter(wasThrottled)).toEqual([]);
  });

  it('outlasts a pair limit of minutes, while another reader is answered', async () => {
    const lifted = Date.now() + 270_000;
    const limit = { kind: 'throttle', ms: 270_000 };
    whatsapp.fake.injectAlways(({ body }) => (body.to === READER && Date.now() < lifted ? limit : undefined));
    const done = reply(of('Late'));
    await vi.advanceTimersByTimeAsync(1000);
    const other = reply(of('Prompt'), { to: '4470' });
    await vi.advanceTimersByTimeAsync(1000);
    expect(whatsapp.texts('4470')).toEqual(['Prompt']);
    await finished(Promise.all([done, other]));
    expect(whatsapp.texts(READER)).toEqual(['Late']);
  });

  it('waits as long as a Retry-After header says', async () => {
    whatsapp.fake.inject(isSend, answer({ status: 429, headers: { 'retry-after': '200' }, body: 'Slow down' }));
    await finished(reply(of('Hi')));
    const [first, second] = whatsapp.fake.calls;
    expect(second.at - first.at).toBeGreaterThanOrEqual(200_000);
  });

  it.each([
    ['a lost answer', { kind: 'dropAfter' }],
    ['a server error', { kind: 'serverError' }],
    ["a gateway's page", answer({ status: 502, body: '<html>' })],
    ['a request time-out', answer({ status: 408 })],
    ['an answer with no id', answer({ body: {} })],
    ['no answer', { kind: 'hang' }],
  ])('sends again after %s, and says that it may be repeated', async (_name, fault) => {
    whatsapp.fake.inject(isSend, fault);
    const { receipts } = await finished(reply(of('Hi')));
    expect(receipts).toMatchObject([{ id: whatsapp.messages(READER).at(-1).id, maybeRepeated: true }]);
  });
});

describe('options', () => {
  beforeEach(() => void (wire = whatsapp.fake.inProcess()));

  it.each([
    [{ phoneNumberId: '+1 555' }, 'phoneNumberId'],
    [{ accessToken: undefined }, 'accessToken'],
    [{ accessToken: 'a-secret\n' }, 'accessToken'],
    [{ to: 15550001111 }, 'to'],
    [{ replyTo: '' }, 'replyTo'],
    [{ apiRoot: 'v26.0' }, 'apiRoot'],
    [{ fetch: 1 }, 'fetch'],
    [{ linkPreview: 'no' }, 'linkPreview'],
    [{ extra: { text: {} } }, 'extra.text'],
  ])('refuses %j, showing no token', (options, name) => {
    expect(() => transport(options)).toThrow(new RegExp(`^${name} must be(?!.*secret)`));
  });
});
