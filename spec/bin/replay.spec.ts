import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { chunkText, markdown } from '../../index.js';
import { cli, parseLines, rowsShown } from './fakeIo.js';

const sample = readFileSync('bin/sample.md', 'utf8');

const replay = (input, ...flags: string[]) => cli(['replay', '--instant', ...flags], { input });
const arrivals = async (input, ...flags: string[]) => parseLines((await replay(input, '--json', ...flags)).stdout);
const texts = (updates) => updates.map(({ text }) => text);
const messages = (updates) => updates.filter(({ type }) => type === 'message');

it('shows each message with its time and size, then the totals', async () => {
  const { code, stdout } = await replay('First one.\n\nThe second.', '--mode=final', '--limit=15', '--speed=4');
  expect(code).toBe(0);
  expect(stdout.split('\n')).toEqual([
    '┌ message 1 · 1.50 s · 10 characters',
    '│ First one.',
    '└ cut at the limit of 15 characters',
    '',
    '┌ message 2 · 1.50 s · 11 characters',
    '│ The second.',
    '',
    '2 messages. First text at 1.50 s, last at 1.50 s.',
    '',
  ]);
});

it('prints drafts and messages as lines of JSON', async () => {
  const updates = await arrivals('Hello, world', '--speed=1');
  expect(updates[0]).toEqual({ atMs: 1000, size: 4, type: 'draft', text: 'Hell' });
  expect(updates.at(-1)).toEqual({ atMs: 3000, size: 12, type: 'message', text: 'Hello, world' });
});

it('leaves only the messages on a terminal after a replay in real time', async () => {
  const size = { columns: 80, rows: 24 };
  const { stdout } = await cli(['replay', '--speed=1000000', '--throttle=0'], { input: 'Hello, world', size });
  expect(stdout).toContain('┌ draft');
  expect(await rowsShown(stdout, size)).toEqual([
    expect.stringMatching(/^┌ message 1 /),
    '│ Hello, world',
    '',
    expect.stringMatching(/^1 message and \d drafts?\./),
  ]);
});

describe('channels', () => {
  it("renders drafts and messages in the channel's markup", async () => {
    const entities = [{ type: 'bold', offset: 0, length: 2 }];
    expect(await arrivals('**Hi**', '--channel=telegram')).toMatchObject([
      { type: 'draft', text: 'Hi', entities },
      { type: 'message', text: 'Hi', entities },
    ]);
  });

  it('shows no drafts on a channel that has no live preview', async () => {
    expect(await arrivals('**Hi**', '--channel=whatsapp')).toMatchObject([{ type: 'message', text: '*Hi*' }]);
  });
});

it('hides reasoning, as a bot would', async () => {
  expect(texts(await arrivals('<think>Plan.</think>Hi', '--mode=final'))).toEqual(['Hi']);
});

describe('modes', () => {
  const whole = texts(chunkText(sample, markdown, { textChunkLimit: 600 }));

  it('draft keeps drafts --throttle apart and ends in the messages of the whole text', async () => {
    const updates = await arrivals(sample, '--limit=600', '--throttle=250');
    expect(updates[1].atMs - updates[0].atMs).toBe(250);
    expect(texts(messages(updates))).toEqual(whole);
  });

  it('final sends the same messages, all at the end', async () => {
    const updates = await arrivals(sample, '--limit=600', '--mode=final');
    expect(texts(updates)).toEqual(whole);
    expect(updates[0].atMs).toBe(updates.at(-1).atMs);
  });

  it('final sends a reply that fits as one message', async () => {
    expect(texts(await arrivals(sample, '--mode=final'))).toEqual([sample.trimEnd()]);
  });

  it('blocks sends messages before the model is done', async () => {
    const [{ atMs: done }] = await arrivals(sample, '--mode=final');
    const updates = await arrivals(sample, '--limit=600', '--mode=blocks');
    expect(updates[0].atMs).toBeLessThan(done);
    expect(texts(updates).join('\n\n')).toBe(sample.trimEnd());
  });
});

describe.each(['--mode=draft', '--mode=blocks', '--mode=final'])('input with %s', (mode) => {
  it('gives the same output for a file, standard input, CRLF and a BOM', async () => {
    const flags = [mode, '--limit=600'];
    const fromFile = await replay('', 'bin/sample.md', ...flags);
    expect(fromFile.stdout).toContain('日本語');
    expect(await replay(sample, '-', ...flags)).toEqual(fromFile);
    expect(await replay(`\ufeff${sample.replaceAll('\n', '\r\n')}`, ...flags)).toEqual(fromFile);
  });

  it.each(['', ' \n\n'])('sends nothing for %j', async (blank) => {
    expect(await replay(blank, mode)).toEqual({ code: 0, stdout: 'No messages: the reply is blank.\n', stderr: '' });
    expect(await replay(blank, mode, '--json')).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  it('works at the smallest limit', async () => {
    expect(texts(messages(await arrivals('abc', mode, '--limit=1')))).toEqual(['a', 'b', 'c']);
  });

  it('shows an overlong reply up to the limit, then fails', async () => {
    const paragraphs = Array.from({ length: 11_000 }, (_, n) => `Some words ${n}`.padEnd(98, '.'));
    const { code, stdout, stderr } = await replay(paragraphs.join('\n\n'), mode, '--speed=10000');
    expect(stdout.match(/Some words/g)).toHaveLength(10_000);
    expect(stderr).toMatch(/^rxjs-reply: .*1,000,000 characters.*\n$/);
    expect(code).toBe(1);
  });
});

it('joins a character whose bytes arrive apart', async () => {
  const bytes = Buffer.from('雨');
  expect(texts(await arrivals([bytes.subarray(0, 1), bytes.subarray(1)], '--mode=final'))).toEqual(['雨']);
});

describe('control characters', () => {
  const text = 'a\x1bcb\x07c\x7fd\x9be\u202ef';
  const spelled = String.raw`a\u001bcb\u0007c\u007fd\u009be\u202ef`;

  it('are spelled out', async () => {
    expect((await replay(text)).stdout).toContain(`│ ${spelled}\n`);
  });

  it('are escaped in JSON, and read back unchanged', async () => {
    const { stdout } = await replay(text, '--json', '--mode=final');
    expect(stdout).toContain(spelled);
    expect(texts(parseLines(stdout))).toEqual([text]);
  });
});

it.each(['draft', 'blocks'])('says which messages a reset takes back, in %s mode', async (mode) => {
  const thoughts = Array.from({ length: 300 }, (_, index) => `Thought ${index}.`).join('\n\n');
  const { stdout } = await replay(`${thoughts}</think>The answer.`, `--mode=${mode}`, '--limit=900');
  const [before, last] = stdout.split(/Messages 1 to (\d+) are removed: the model took that text back\./);
  expect(before.match(/┌ message/g)).toHaveLength(Number(last));
});
