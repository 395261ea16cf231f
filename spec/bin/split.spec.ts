import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { chunkText, discord, markdown, plainText, slack, telegram, whatsapp } from '../../index.js';
import { cli, parseLines } from './fakeIo.js';

const split = (input, ...flags: string[]) => cli(['split', ...flags], { input });

it('shows each message with its size, then their number', async () => {
  const { code, stdout } = await split('First one.\n\nThe second.', '--limit=15');
  expect(code).toBe(0);
  expect(stdout.split('\n')).toEqual([
    '┌ message 1 · 10 characters',
    '│ First one.',
    '└ cut at the limit of 15 characters',
    '',
    '┌ message 2 · 11 characters',
    '│ The second.',
    '',
    '2 messages.',
    '',
  ]);
});

it.each([markdown, telegram, discord, slack, whatsapp, plainText])(
  'prints what $id is sent as JSON',
  async (channel) => {
    const { stdout } = await split('', 'bin/sample.md', `--channel=${channel.id}`, '--limit=600', '--json');
    const messages = chunkText(readFileSync('bin/sample.md', 'utf8'), channel, { textChunkLimit: 600 });
    expect(parseLines(stdout)).toEqual(messages.map((message) => ({ size: channel.measure(message), ...message })));
  },
);

it.each([
  ['cut at the limit of 100 entities', '- **a**: `1`\n'.repeat(55), '--channel=telegram'],
  ['cut inside code, at the limit of 60 lines', `~~~\n${'x\n'.repeat(70)}~~~`, '--channel=discord'],
])('says "%s"', async (reason, text, flag) => {
  expect((await split(text, flag)).stdout.match(/(?<=^└ ).*/gm)).toEqual([reason]);
});

it('says so when the text is blank', async () => {
  expect((await split(' \n')).stdout).toBe('No messages: the reply is blank.\n');
});

it('refuses an overlong text, rather than show a part of it', async () => {
  expect(await split('word '.repeat(200_001))).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('longer than 1,000,000 characters'),
  });
});
