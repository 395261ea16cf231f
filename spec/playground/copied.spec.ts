import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { asyncScheduler, VirtualTimeScheduler } from 'rxjs';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { record } from '../../docs/playground/model/record.js';
import { buttonsOf, chatOf, modelOf } from '../../docs/playground/model/scene.js';
import { PLATFORMS } from '../../docs/playground/model/settings.js';
import type { Platform, FormSettings } from '../../docs/playground/model/settings.js';
import { parseConfig, planReply, sendReply } from '../../index.js';

const reply = ['reasoning.md', 'code.md', 'table.md', 'unruly.txt']
  .map((name) => readFileSync(`docs/playground/samples/${name}`, 'utf8'))
  .join('\n');
const sizes = { 'Longest block': '300', 'Shortest merge': '200', 'Longest step': '150', 'Message limit': '700' };
const cases = (Object.keys(PLATFORMS) as Platform[]).flatMap((platform, row) =>
  (['blocks', 'partial', 'block', 'progress', 'final'] as const).map((mode, column): FormSettings => {
    const chat = (row + column) % 2 === 0 ? 'private' : 'group';
    const connection = (['good', 'slow', 'failing'] as const)[(row + column) % 3]!;
    const [agent, stopAt] = [row % 2 === 0, (row + column) % 4 === 3 ? 7777 : undefined];
    return { reply, agent, platform, chat, connection, mode, sizes, pauses: 'typing', tokensPerSecond: 50, stopAt };
  }),
);

const folder = mkdtempSync(join(tmpdir(), 'playground-'));
symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => void vi.restoreAllMocks());

const recordings = new Map(cases.map((settings) => [settings, record(settings)]));

function savePipe(settings: FormSettings): string {
  const file = join(folder, `${settings.platform}-${settings.mode}.mts`);
  writeFileSync(file, recordings.get(settings)!.pipe);
  return file;
}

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
    const copied = await import(savePipe(settings));
    const views = await viewsOf(settings, (...given) => copied.reply(...given).subscribe());
    expect(views).toEqual(recordings.get(settings)!.views);
  });

  it('is a config that does what the page showed', async () => {
    const { config, views } = recordings.get(settings)!;
    const send = (source: any, chat: any, signal: AbortSignal) =>
      sendReply(source, chat, { ...planReply(parseConfig(config), chat), signal, buttons: buttonsOf(settings) });
    const sent = await viewsOf(settings, send);
    expect(sent.map(({ view }) => view)).toEqual(views.map(({ view }) => view));
    // Unlike the page's pipe of single operators, `sendReply` leaves tokens unread during a draft's throttle.
    const mostLateMs = settings.mode === 'blocks' || settings.mode === 'final' ? 0 : 1000;
    const lateness = sent.map(({ at }, index) => at - views[index].at);
    expect(lateness.filter((ms) => ms < 0 || ms > mostLateMs)).toEqual([]);
  });
});

it('offers pipes that compile under strict', () => {
  const project = { extends: resolve('docs/playground/tsconfig.json'), compilerOptions: { rootDir: '/' } };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ ...project, include: cases.map(savePipe) }));
  expect(execFileSync('npx', ['tsc', '--project', folder], { encoding: 'utf8' })).toBe('');
});
