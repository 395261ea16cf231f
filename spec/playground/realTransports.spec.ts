// The page's chat only imitates a platform. Here the pipe that it offers runs through each real SDK against its fake.
import { lastValueFrom, toArray } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { postsOf } from '../../docs/playground/model/chat.js';
import { record } from '../../docs/playground/model/record.js';
import { modelOf, resumedOf } from '../../docs/playground/model/scene.js';
import * as channels from '../../channels/index.js';
import { onFakeTimers, readerOf } from '../soak/round.js';
import { SUBJECTS } from '../soak/subjects.js';
import { importPipe, LONG_REPLY } from './copiedPipe.js';

afterEach(() => void vi.useRealTimers());

/** What each fake calls a private chat and a group. The fake of WhatsApp's Cloud API has no groups. */
const VARIANTS = {
  telegram: ['private', 'group'],
  discord: ['private', 'group'],
  slack: ['private', 'group'],
  whatsapp: ['private'],
  matrix: ['private', 'group'],
  teams: ['personal', 'groupChat'],
  feishu: ['private', 'thread'],
  mattermost: ['private', 'thread'],
  googleChat: ['private', 'thread'],
};

const SCENES = [
  { mode: 'blocks', agent: true, album: true },
  { mode: 'progress', agent: true, checklist: true },
  { mode: 'partial', approval: true, album: true },
  { mode: 'final', approval: true, reply: 'Ready.' },
];

const chats = [
  ...Object.keys(channels).flatMap((platform) =>
    VARIANTS[platform].map((variant, index) => ({
      platform,
      via: platform,
      variant,
      chat: index === 0 ? 'private' : 'group',
    })),
  ),
  // The page offers channels, and WhatsApp Web has none of its own. Like the page's WhatsApp group, it has no buttons.
  { platform: 'whatsapp', via: 'whatsappWeb', variant: 'group', chat: 'group' },
];
let lastChat = 0;

describe.each(chats)('the copied pipe on $via, in a $chat chat', ({ platform, via, variant, chat }) => {
  it.each(SCENES)('sends what the page showed in $mode mode', async (scene) => {
    const sizes = { 'Message limit': '1200' };
    const usual = { reply: LONG_REPLY, connection: 'good', pauses: 'off', tokensPerSecond: 300, sizes };
    const settings: any = { ...usual, platform, chat, ...scene };
    const recording = record(settings);
    const { reply } = await importPipe(recording.pipe);

    vi.useFakeTimers();
    const subject = SUBJECTS.find(({ name }) => name === via)!;
    const { fake, read } = subject.create();
    const number = ++lastChat;
    const transport = subject.connect(fake.inProcess())(variant, number);
    const send = (source, ...replace) =>
      onFakeTimers(lastValueFrom(reply(source, transport, new AbortController().signal, ...replace).pipe(toArray())));

    // A message is its words, files, captions and buttons. Some platforms keep an album's captions as one text.
    const reader = readerOf(transport);
    const wordsOf = (content) => (content ? reader.read(content).trim() : []);
    // A picture has no name on WhatsApp Web.
    const nameOf = ({ name }) => (via === 'whatsappWeb' ? name.replace(/.*\.png$/, 'image') : name);
    const summary = (post) => ({
      text: post[0].file ? undefined : wordsOf(post[0].content ?? post[0]),
      files: post.flatMap(({ file, files = file ? [file] : [] }) => files.map(nameOf)),
      captions: post.flatMap(({ caption }) => wordsOf(caption)).flatMap((words) => words.split(/\n+/)),
      // Mattermost has no button that opens an address, and the page draws a link for one too.
      buttons: (post[0].buttons ?? []).filter(({ url }) => !url || platform !== 'mattermost'),
    });
    const expectTheSame = ({ views }) =>
      expect(postsOf({ messages: read(variant, number) } as any).map(summary)).toEqual(
        postsOf(views.at(-1).view).map(summary),
      );

    await send(modelOf(settings));
    expectTheSame(recording);

    const question = recording.views.at(-1)!.view.messages.find(({ buttons }) => buttons?.[0]?.label === 'Yes');
    if (!question) return;
    const answer = { at: recording.duration, messageId: question.id, data: 'yes:publish' };
    await send(resumedOf(answer.data, settings), [read(variant, number).at(-1)!.id]);
    expectTheSame(record({ ...settings, answer }));
  });
});
