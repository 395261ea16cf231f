import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asyncScheduler, VirtualTimeScheduler } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { chatOf } from '../../docs/playground/model/chat.js';
import { record } from '../../docs/playground/model/record.js';
import { buttonsOf, modelOf, optionsOf } from '../../docs/playground/model/scene.js';
import { PLATFORMS } from '../../docs/playground/model/settings.js';
import type { Platform, FormSettings } from '../../docs/playground/model/settings.js';
import { parseConfig, planReply, sendReply } from '../../index.js';
import { folder, importPipe, LONG_REPLY as reply, savePipe } from './copiedPipe.js';

const sizes = { 'Longest block': '300', 'Shortest merge': '200', 'Longest step': '150', 'Message limit': '700' };
const cases = (Object.keys(PLATFORMS) as Platform[]).flatMap((platform, row) =>
  (['blocks', 'partial', 'block', 'progress', 'final'] as const).map((mode, column): FormSettings => {
    const chat = (row + column) % 2 === 0 ? 'private' : 'group';
    const connection = (['good', 'slow', 'failing'] as const)[(row + column) % 3]!;
    const [agent, stopAt] = [row % 2 === 0, (row + column) % 4 === 3 ? 7777 : undefined];
    const extras = { agent, album: column === row % 5, approval: column === (row + 1) % 5, checklist: row % 4 === 0 };
    return { reply, ...extras, platform, chat, connection, mode, sizes, pauses: 'typing', tokensPerSecond: 50, stopAt };
  }),
);

afterEach(() => void vi.restoreAllMocks());

const recordings = new Map(cases.map((settings) => [settings, record(settings)]));

/** Every state of the chat, with its time, when `send` is given the settings' reply, chat and stop. */
async function viewsOf(settings: FormSettings, send: (source: any, chat: any, signal: AbortSignal) => unknown) {
  // The copied code takes no scheduler. Fake timers would add a millisecond to each wait of none.
  const clock = new VirtualTimeScheduler();
  vi.spyOn(asyncScheduler, 'now').mockImplementation(() => clock.now());
  vi.spyOn(asyncScheduler, 'schedule').mockImplementation((...task) => clock.schedule(...task));
  const chat = chatOf(settings);
  const stop = new AbortController();
  if (settings.stopAt) clock.schedule(() => stop.abort(), settings.stopAt);
  const views: { at: number; view: unknown }[] = [];
  chat.views.subscribe((view) => views.push({ at: clock.now(), view }));
  const sent = send(modelOf(settings), chat, stop.signal);
  clock.flush();
  await sent;
  return views;
}

describe.each(cases)('what the playground offers to copy for $platform, $chat, $mode, $connection', (settings) => {
  it('is a pipe that does what the page showed', async () => {
    const copied = await importPipe(recordings.get(settings)!.pipe);
    const views = await viewsOf(settings, (...given) => copied.reply(...given).subscribe());
    expect(views).toEqual(recordings.get(settings)!.views);
  });

  it('is a config that does what the page showed', async () => {
    const { config, views } = recordings.get(settings)!;
    const send = (source: any, chat: any, signal: AbortSignal) =>
      sendReply(source, chat, {
        ...optionsOf(settings, planReply(parseConfig(config), chat)),
        signal,
        buttons: buttonsOf(settings),
      });
    const sent = await viewsOf(settings, send);
    // `deliver` alone adds a question's buttons by a second call, where `sendReply` knows that they are coming.
    const isAlike = !settings.approval && (settings.mode === 'blocks' || settings.mode === 'final');
    if (isAlike) return expect(sent).toEqual(views);
    // `sendReply` draws a draft only when the chat can take one, so its drafts fall at other moments than the pipe's.
    const messagesOf = (all) => all.at(-1).view.messages.map(({ id: _id, ...message }) => message);
    expect(messagesOf(sent)).toEqual(messagesOf(views));
  });
});

it('offers pipes that compile under strict', () => {
  const project = { extends: resolve('docs/playground/tsconfig.json'), compilerOptions: { rootDir: '/' } };
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ ...project, include: [...recordings.values()].map(({ pipe }) => savePipe(pipe)) }),
  );
  expect(execFileSync('npx', ['tsc', '--project', folder], { encoding: 'utf8' })).toBe('');
});
