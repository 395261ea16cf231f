import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { record } from '../../docs/playground/model/record.js';
import { PLATFORMS } from '../../docs/playground/model/settings.js';
import type { Platform, FormSettings } from '../../docs/playground/model/settings.js';
import { parseConfig, planReply, sendReply } from '../../index.js';
import { memoryTransport, streamTokens } from '../../testing/index.js';

const reply = ['reasoning', 'code', 'table']
  .map((name) => readFileSync(`docs/playground/samples/${name}.md`, 'utf8'))
  .join('\n');
const sizes = { 'Longest block': '300', 'Shortest merge': '200', 'Longest step': '150', 'Message limit': '700' };
const cases = (Object.keys(PLATFORMS) as Platform[]).flatMap((platform, row) =>
  (['blocks', 'partial', 'block', 'progress', 'final'] as const).map((mode, column): FormSettings => {
    const chat = (row + column) % 2 === 0 ? 'private' : 'group';
    return { reply, platform, chat, mode, sizes, pauses: 'typing', tokensPerSecond: 50 };
  }),
);

const folder = mkdtempSync(join(tmpdir(), 'playground-'));
symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
afterAll(() => rmSync(folder, { recursive: true }));
beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function savePipe(settings: FormSettings): string {
  const file = join(folder, `${settings.platform}-${settings.mode}.mts`);
  writeFileSync(file, record(settings).pipe);
  return file;
}

/** Every state of the chat, with its time, when `send` is given the settings' reply and chat. */
async function viewsOf(
  { platform, chat: kind, tokensPerSecond }: FormSettings,
  send: (source: any, chat: any) => unknown,
) {
  const preview = platform === 'telegram' && kind === 'private' ? 'draft' : undefined;
  const chat = memoryTransport({ channel: PLATFORMS[platform], chat: kind }, { preview });
  const views: { at: number; view: unknown }[] = [];
  chat.views.subscribe((view) => views.push({ at: Date.now(), view }));
  await Promise.all([send(streamTokens(reply, { tokensPerSecond }), chat), vi.runAllTimersAsync()]);
  return views;
}

describe.each(cases)('what the playground offers to copy for $platform, $chat, $mode', (settings) => {
  it('is a pipe that does what the page showed', async () => {
    const copied = await import(savePipe(settings));
    const views = await viewsOf(settings, (source, chat) => copied.reply(source, chat).subscribe());
    expect(views).toEqual(record(settings).views);
  });

  it('is a config that does what the page showed', async () => {
    const { config, views } = record(settings);
    const send = (source: any, chat: any) => sendReply(source, chat, planReply(parseConfig(config), chat));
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
