// How a reply ends on each platform that has edits, through its SDK.
import { concatMap, from, map, of, timer } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { slackTransport } from '../../channels/slack/transport.js';
import { createBudget, sendReply } from '../../index.js';
import { subject as discord } from '../fakes/discord.js';
import { subject as feishu } from '../fakes/feishu.js';
import { subject as matrix } from '../fakes/matrix.js';
import { clientFor, fakeSlack, refusal, subject as slack } from '../fakes/slack.js';
import { subject as teams } from '../fakes/teams.js';
import { subject as telegram } from '../fakes/telegram.js';
import { onFakeTimers } from '../soak/round.js';

const FILE = { type: 'file', file: { name: 'a.png', mediaType: 'image/png', data: Uint8Array.of(1, 2, 3) } };
const BUTTONS = [{ label: 'Again', data: 'again' }];
const slowly = (...parts) => from(parts).pipe(concatMap((part) => timer(3000).pipe(map(() => part))));
const reply = (source, chat, options?) => onFakeTimers(sendReply(source, chat, { budget: createBudget(), ...options }));
const idsOf = ({ receipts }) => receipts.map(({ id }) => id);

function chatOn(subject, variant = subject.variants[0]) {
  const { fake, read } = subject.create();
  return { fake, chat: subject.connect(fake.inProcess(40))(variant, 1), read: () => read(variant, 1) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const CHATS = [discord, feishu, matrix, slack, teams, telegram].flatMap((subject) =>
  subject.variants.map((variant) => [subject.name, variant, subject]),
);

describe.each(CHATS)('replace on %s, %s', (_, variant, subject) => {
  it.each([
    ['buttons', of('Old.'), 'final'],
    ['a file', of(FILE, 'Old.'), 'final'],
    ['a file, with drafts', of(FILE, 'Old.'), 'draft'],
    ['a file that is left over', of('Old.', FILE), 'draft'],
  ])('leaves nothing of %s', async (_what, old, mode) => {
    const { chat, read } = chatOn(subject, variant);
    const first = await reply(old, chat, { mode: 'final', buttons: BUTTONS });
    await reply(slowly('New ', 'text ', 'here.'), chat, { mode, replace: idsOf(first) });
    const shown = read().map(({ content, file, buttons }) => ({ text: content.text, file, buttons }));
    expect(shown).toEqual([{ text: 'New text here.' }]);
  });
});

describe.each([
  [teams, 'personal', ({ body }) => body.channelData?.streamType === 'final'],
  [feishu, 'private', ({ path }) => path.endsWith('/settings')],
  [slack, 'native', ({ path, body }) => /Stream/.test(path) && /here/.test(body.chunks)],
])('a stream of $name whose end', (subject, variant, isEnd) => {
  it.each([{ kind: 'throttle', ms: 1000 }, { kind: 'serverError' }])(
    'meets $kind holds no message up',
    async (fault) => {
      const { chat, read, fake } = chatOn(subject, variant);
      fake.injectAlways((request) => (isEnd(request) ? fault : undefined));
      const start = Date.now();
      let deliveredMs;
      const onEvent = ({ type }) => type === 'message' && (deliveredMs = Date.now() - start - 9000);
      await reply(slowly('New ', 'text ', 'here.'), chat, { mode: 'draft', onEvent });
      expect(fake.callsTo(isEnd)).not.toEqual([]);
      expect(deliveredMs).toBeLessThan(10_000);
      expect(read().map(({ content }) => content.text)).toEqual(['New text here.']);
    },
  );
});

describe('on Slack', () => {
  const URL = 'https://example.com/a';
  function setUp(options?) {
    const platform = fakeSlack();
    const chat = slackTransport(clientFor(platform.fake.inProcess(40)), { channel: 'C01', ...options });
    return { ...platform, chat, read: () => platform.read('C01') };
  }

  it.each([
    [{ linkPreview: true }, URL, [URL], 2],
    [{ extra: { unfurl_links: true } }, URL, [URL], 2],
    [{ linkPreview: true }, 'this', [], 1],
    [{}, URL, [], 1],
  ])('a draft with %j and %s unfurls %j', async (options, end, unfurled, posts) => {
    const { chat, read, fake } = setUp(options);
    const sent = await reply(slowly('See ', 'the page at ', end), chat, { mode: 'draft' });
    expect(read()).toMatchObject([{ id: idsOf(sent)[0], text: `See the page at ${end}`, unfurled }]);
    expect(fake.callsTo(/postMessage/)).toHaveLength(posts);
  });

  it('a replaced message with a link keeps its place', async () => {
    const { chat, read } = setUp({ linkPreview: true });
    const replace = idsOf(await reply('Old.', chat));
    await reply(URL, chat, { replace });
    expect(read()).toMatchObject([{ id: replace[0], text: URL }]);
  });

  it('a replaced message that went as plain text loses its buttons', async () => {
    const { chat, read } = setUp();
    const { id } = await onFakeTimers(
      new Promise((next) => chat.send({ text: 'Old.' }, { plain: true, buttons: BUTTONS }).subscribe(next)),
    );
    await reply('New.', chat, { replace: [id] });
    expect(read()).toMatchObject([{ text: 'New.', buttons: undefined }]);
  });

  it('a file that cannot be deleted is said to stay', async () => {
    const { chat, fake } = setUp();
    const replace = idsOf(await reply(of('Old.', FILE), chat));
    fake.inject(/files.delete/, { kind: 'answer', response: refusal('cant_delete_file') });
    const notes = [];
    await reply('New.', chat, { replace, onNote: ({ code }) => notes.push(code) });
    expect(notes).toEqual(['not-replaced']);
  });
});
