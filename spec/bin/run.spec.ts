import { expect, it } from 'vitest';
import { cli } from './fakeIo.js';

it.each([[[]], [['--help']], [['-h']]])('lists the commands for %j', async (args) => {
  expect(await cli(args)).toEqual({ code: 0, stdout: expect.stringMatching(/^ {2}replay /m), stderr: '' });
});

it("shows a command's help", async () => {
  expect(await cli(['replay', '--help'])).toEqual({ code: 0, stdout: expect.stringContaining('--json'), stderr: '' });
});

it.each([
  [['play'], 2, 'Unknown command "play". Try rxjs-reply --help.'],
  [['replay', '--fast'], 2, "Unknown option '--fast'. Try --help."],
  [['replay', '--limit'], 2, "Option '--limit <value>' argument missing. Try --help."],
  [['replay', '--mode', 'live'], 2, '--mode must be one of draft, blocks, final, but it is "live".'],
  [['replay', '--speed', '0'], 2, '--speed must be a whole number from 1 to 1000000, but it is "0".'],
  [['replay', '--limit', '1.5'], 2, '--limit must be a whole number from 1 to 1000000, but it is "1.5".'],
  [['replay', '--throttle='], 2, '--throttle must be a whole number from 0 to 60000, but it is "".'],
  [
    ['split', '--channel', 'irc'],
    2,
    '--channel must be one of markdown, discord, feishu, googleChat, matrix, mattermost, slack, teams, telegram, whatsapp, plainText, but it is "irc".',
  ],
  [
    ['split', '--channel=discord', '--limit=2001'],
    2,
    '--limit must be a whole number from 1 to 2000, but it is "2001".',
  ],
  [['replay', 'a.md', 'b.md'], 2, 'Expected one file, but got a.md, b.md.'],
  [['replay', 'missing.md'], 1, 'Cannot read missing.md: no such file or directory.'],
  [['replay', 'a\n\x1b[2J'], 1, 'Cannot read a \\u001b[2J: no such file or directory.'],
  [['replay', 'spec'], 1, 'Cannot read spec: illegal operation on a directory.'],
])('refuses %j in one line', async (args, code, message) => {
  expect(await cli(args)).toEqual({ code, stdout: '', stderr: `rxjs-reply: ${message}\n` });
});

it('refuses input that is not UTF-8', async () => {
  expect(await cli(['replay'], { input: Buffer.from('\ufeffHi', 'utf16le') })).toEqual({
    code: 1,
    stdout: '',
    stderr: 'rxjs-reply: Cannot read standard input: it is not UTF-8 text.\n',
  });
});

it('asks for a file instead of waiting on the keyboard', async () => {
  expect(await cli(['replay'], { keyboard: true })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Name a Markdown file'),
  });
});
