import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { FULL } from '../lib/config/fixtures.js';
import { cli, parseLines } from './fakeIo.js';

const folder = mkdtempSync(join(tmpdir(), 'rxjs-reply-'));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function saved(content) {
  const file = join(folder, `${files++}.json5`);
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  return file;
}

const full = saved(FULL);
const sample = readFileSync('bin/sample.md', 'utf8');
const titles = (stdout) => stdout.match(/^\S.*?(?=: )/gm);

describe('explain', () => {
  it('shows the mode, the pipe, each setting with its key, and the notes', async () => {
    const { stdout } = await cli(['explain', saved({ channels: { discord: { replyToMode: 'off' } } })]);
    expect(stdout.split('\n')).toEqual([
      'discord · private chat: final (nothing goes out until the model is done)',
      '  Pipe',
      '    awaitFinish → hideReasoning → dropControlTokens → extractImages → stopLoops → limitReply → dropSilentReply → requireAnswer → citeSources → bufferBlocks → chunkForChannel → deliver',
      '  Settings',
      '    mode                      final        default',
      '    chunk.textChunkLimit      2000         default',
      '    chunk.maxLinesPerMessage  60           default',
      '    chunk.tables              code         default',
      '    chunk.math                unicode      default',
      '    chunk.chunkMode           length       default',
      '    replyToMode               off          channels.discord.replyToMode',
      '  Notes',
      expect.stringMatching(/^ {4}\[block-default-off\] .* Set channels.discord.blockStreaming to true.$/),
      '',
      '',
    ]);
  });

  it.each([
    ['googlechat', 'googleChat'],
    ['msteams', 'teams'],
  ])('knows channels.%s as %s, with its accounts', async (key, id) => {
    const file = saved({ channels: { [key]: { accounts: { work: { textChunkLimit: 900 } } } } });
    const { stdout } = await cli(['explain', file, '--account=work']);
    expect(titles(stdout)).toEqual([`${id} · private chat · account work`]);
    expect(stdout).toContain(`channels.${key}.accounts.work.textChunkLimit`);
    expect(stdout).not.toContain('Not built in');
  });

  it.each([
    [[full], ['discord · private chat', 'slack · private chat', 'telegram · private chat']],
    [[full, '--channel=whatsapp', '--chat=group'], ['whatsapp · group chat']],
    [[full, '--account=work'], ['discord · private chat · account work']],
    [
      [saved('{}')],
      ['discord', 'feishu', 'googleChat', 'matrix', 'mattermost', 'slack', 'teams', 'telegram', 'whatsapp'].map(
        (id) => `${id} · private chat`,
      ),
    ],
  ])('picks the chats that the file and the flags name, case %#', async (args, expected) => {
    const { stdout } = await cli(['explain', ...args]);
    expect(titles(stdout)).toEqual(expected);
    expect(stdout).not.toContain('hunter2');
  });

  it('says that a channel is not built in, and what it may stand for', async () => {
    const { stdout } = await cli(['explain', saved({ channels: { telegarm: { streaming: true } } })]);
    expect(stdout).toMatch(/Not built in.* Did you mean telegram\?/);
  });

  it.each([
    [sample, '--speed=60', []],
    ['Short.', '--speed=60', ['[no-flush-point]']],
    [`${'word '.repeat(50)}\n\n`.repeat(3), '--speed=1000', ['[coalesced]']],
  ])('reports the run-time causes for a sample reply, case %#', async (input, speed, expected) => {
    const { stdout } = await cli(['explain', full, '--channel=discord', '--reply=-', speed], { input });
    expect(stdout.match(/\[[\w-]+\]/g) ?? []).toEqual(expected);
  });

  it('uses colour on a terminal, unless NO_COLOR is set', async () => {
    const size = { columns: 200, rows: 50 };
    expect((await cli(['explain', full], { size })).stdout).toContain('\x1b[');
    expect((await cli(['explain', full], { size, env: { NO_COLOR: '1' } })).stdout).not.toContain('\x1b');
  });

  it("spells out control characters in the file's keys", async () => {
    const { stdout } = await cli(['explain', saved({ channels: { 'a\x1b[2J\x9b': { blockStreaming: false } } })]);
    expect(stdout).toContain(String.raw`a\u001b[2J\u009b`);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('lists the problems of a file, one a line', async () => {
    const { code, stderr } = await cli(['explain', saved({ channels: { slack: { chunkMode: 1, blockStreming: 1 } } })]);
    expect(code).toBe(1);
    expect(stderr.split('\n')).toEqual([
      'rxjs-reply: The configuration has 2 problems:',
      '  channels.slack.chunkMode must be one of "length", "newline", but it is 1.',
      '  channels.slack.blockStreming is not a known key. Did you mean blockStreaming?',
      '',
    ]);
  });
});

describe('--config', () => {
  const narrow = saved({ channels: { discord: { textChunkLimit: 5, replyToMode: 'batched' } } });
  const texts = async (...args) =>
    parseLines((await cli([...args, '--json'], { input: 'one two' })).stdout).map(({ text }) => text);

  it.each([['split'], ['replay', '--instant']])(
    "gives %s the file's only channel and its limit, unless a flag wins",
    async (...command) => {
      expect(await texts(...command, '--config', narrow)).toEqual(['one', 'two']);
      expect(await texts(...command, '--config', narrow, '--limit=50')).toEqual(['one two']);
    },
  );

  it('replays in the mode of the plan, unless --mode wins', async () => {
    const replay = async (...flags) =>
      (await cli(['replay', 'bin/sample.md', '--instant', '--json', '--config', full, '--channel=telegram', ...flags]))
        .stdout;
    expect(await replay()).toContain('"type":"draft"');
    expect(await replay('--chat=group')).not.toContain('"type":"draft"');
    expect(await replay('--mode=final')).not.toContain('"type":"draft"');
  });

  it('puts the notes on standard error', async () => {
    const codes = async (...args) =>
      (await cli([...args, '--config', narrow], { input: 'Hi' })).stderr.match(/^\[.*?\]/gm);
    expect(await codes('replay', '--instant')).toEqual(['[block-default-off]', '[ignored]', '[other-defaults]']);
    expect(await codes('split')).toEqual(['[ignored]']);
  });
});

it.each([
  ['explain', '--reply=-'],
  ['split', '--config'],
  ['replay', '--instant', '--config'],
])('%s gives the same output for files saved in other ways', async (...command) => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const loose = readFileSync(full, 'utf8')
    .replace('"on"', 'true')
    .replace('"custom"', '"Custom"')
    .replace(/: (\d+)/g, ': "$1"')
    .replace(/\n *\}/g, ', // so far$&');
  const clean = await cli([...command, full, '--channel=discord'], { input: sample });
  expect(clean.code).toBe(0);
  expect(await cli([...command, saved(windows(loose)), '--channel=discord'], { input: windows(sample) })).toEqual(
    clean,
  );
});

it.each([
  [['explain'], 2, 'Name a configuration file.'],
  [['explain', 'missing.json5'], 1, 'Cannot read missing.json5: no such file or directory.'],
  [['explain', full, '--reply=missing.md'], 1, 'Cannot read missing.md'],
  [['explain', full, '--channel=irc'], 2, '--channel must be one of'],
  [['explain', full, '--chat=room'], 2, '--chat must be one of private, group'],
  [['explain', full, '--account=play'], 2, 'No channel in the configuration has the account "play".'],
  [['explain', full, '--account=work', '--channel=slack'], 2, 'channels.slack.accounts has no "work".'],
  [['explain', saved('{\n  a b')], 1, 'at line 2, column 5'],
  [['explain', saved(' '.repeat(6_000_000))], 1, 'larger than 5 MB'],
  [['split', '--config', full], 2, '--config needs --channel'],
  [['split', '--account=work'], 2, '--account needs --config.'],
])('refuses in one line, case %#', async (args, code, message) => {
  const result = await cli(args);
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).toMatch(/^rxjs-reply: .*\n$/);
});
