import { describe, expect, it } from 'vitest';
import { cli, parseLines } from './fakeIo.js';

const lines = (...events) => events.map((event) => JSON.stringify(event)).join('\n');
const file = (name, mediaType = 'text/csv') => ({ type: 'file', file: { name, mediaType, data: btoa('Q3,4\n') } });
const source = (title) => ({ type: 'source', url: 'https://example.com/q3', title });

describe.each([['split'], ['replay', '--instant', '--mode=final']])('%s', (...command) => {
  const run = (input, ...flags) => cli([...command, ...flags], { input });

  it('shows text, a file, sources and buttons in order', async () => {
    const input = lines('Up 4%.', source('Q3'), file('sales.csv'), { type: 'text_delta', text: 'Done.' });
    const { stdout } = await run(input, '--events', '--button=Again', '--button=Docs=https://example.com/?a=1');
    expect(stdout).toMatch(
      /Up 4%.*1.*┌ message 2 · file · [^\n]*5 bytes\n│ sales.csv \(text\/csv\).*Done.*example.com\/q3/s,
    );
    expect(stdout).toMatch(/q3.*┌ buttons\n│ \[ Again \] Again\n│ \[ Docs \] <https:\/\/example.com\/\?a=1>\n/s);
  });

  it('shows buttons in mid-reply, and asks for approval', async () => {
    const input = lines('Pick.', { type: 'buttons', buttons: [{ label: 'A', data: 'a' }] }, 'So.', {
      type: 'approval',
      id: '7',
      name: 'rm',
    });
    const { stdout, stderr } = await run(input, '--events');
    expect(stdout).toMatch(
      /Pick\.\n\n┌ buttons\n│ \[ A \] a\n.*So\..*Allow rm\?\n\n┌ buttons\n│ \[ Yes \] yes:7\n.*3 messages/s,
    );
    expect(stderr).toBe('');
  });

  it('shows captions, albums and voice messages', async () => {
    const having = ({ type, file: given }, more) => ({ type, file: { ...given, ...more } });
    const input = lines(
      having(file('a.png', 'image/png'), { caption: 'May' }),
      file('b.png', 'image/png'),
      having(file('say.ogg', 'audio/ogg'), { as: 'voice' }),
    );
    expect((await run(input, '--events')).stdout).toMatch(
      /1 · file ·.*a.png.*2 · caption ·.*May.*3 · file, in an album with the last ·.*b.png.*4 · voice ·/s,
    );
    expect(parseLines((await run(input, '--events', '--json')).stdout)).toMatchObject([
      { hasCaption: true },
      { text: 'May', isCaption: true },
      { text: 'b.png' },
      { file: { as: 'voice' } },
    ]);
  });

  it('takes a data: image for a file, and keeps its bytes out of the JSON', async () => {
    const { stdout } = await run('See:\n\n![chart](data:image/png;base64,AAECAw==)\n\nDone.', '--json', '--button=A=a');
    expect(parseLines(stdout)).toMatchObject([
      { text: 'See:' },
      { file: { mediaType: 'image/png', bytes: 4 } },
      { text: 'Done.' },
      { type: 'buttons', buttons: [{ label: 'A', data: 'a' }] },
    ]);
    expect(stdout).not.toContain('"data":{');
  });

  it.for([[[]], [['--json']]])('prints no control character, with %j', async ([flags]) => {
    const evil = 'a\x1b[2J\x9b\u202e\rb';
    const input = lines(evil, source(evil), file(evil, evil));
    const { stdout, stderr, code } = await run(input, '--events', `--button=${evil}=${evil}`, ...flags);
    expect(code).toBe(0);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });

  it.for([
    'Hi \x1b',
    'null',
    '{"type":"file"}',
    '{"type":"buttons","buttons":[null]}',
    '{"type":"file","file":{"data":"!"}}',
  ])('names the line that holds %j', async (line) => {
    const { code, stderr } = await run(`"Hi"\n\n${line}`, '--events');
    expect([code, stderr]).toEqual([1, expect.stringContaining('Line 3 is no JSON string or event')]);
    expect(stderr).not.toContain('\x1b');
  });

  it('says that an image was left out', async () => {
    expect((await run('![chart](data:image/png;base64,A)')).stderr).toContain('[image-refused]');
  });

  it('refuses input that it would have to cut', async () => {
    const { code, stderr } = await run(lines('Hi') + ' '.repeat(20_000_000), '--events');
    expect([code, stderr]).toEqual([1, expect.stringContaining('20,000,000')]);
  });

  it('refuses a button with no label', async () => {
    expect(await run('Hi', '--button==a')).toMatchObject({ code: 2, stdout: '' });
  });
});

it('replays a checklist', async () => {
  const input = lines(
    { type: 'tool_start', id: '1', name: 'build' },
    { type: 'tool_progress', id: '1', text: 'half' },
    { type: 'tool_end', id: '1', error: true },
  );
  const { stdout } = await cli(['replay', '--events', '--steps', '--instant', '--json'], { input });
  expect(parseLines(stdout).map(({ text }) => text)).toEqual(['⏳ build', '⏳ build · half', '❌ build · half']);
});
