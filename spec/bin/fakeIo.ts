import { Readable, Writable } from 'node:stream';
import xterm from '@xterm/headless';
import { run } from '../../bin/run.js';

/** An output that keeps what it is written. Given a size, it claims to be a terminal. */
export function fakeOutput(size?: { columns: number; rows: number }) {
  const output = Object.assign(
    new Writable({
      decodeStrings: false,
      write(chunk, _encoding, done) {
        output.text += chunk;
        done();
      },
    }),
    { text: '' },
    size && { isTTY: true, ...size },
  );
  return output;
}

export function fakeIo({ input = '', size = null, env = {}, keyboard = false } = {}) {
  const chunks = [input].flat().map((chunk) => Buffer.from(chunk));
  const stdin = Object.assign(Readable.from(chunks), { isTTY: keyboard });
  return { stdin, stdout: fakeOutput(size), stderr: fakeOutput(), env };
}

export async function cli(args: string[], setup = {}) {
  const io = fakeIo(setup);
  const code = await run(args, io);
  return { code, stdout: io.stdout.text, stderr: io.stderr.text };
}

/** The rows that a real terminal emulator holds after `output`, those scrolled away included. */
export async function rowsShown(output: string, { columns, rows }) {
  const terminal = new xterm.Terminal({ cols: columns, rows, convertEol: true, allowProposedApi: true });
  await new Promise<void>((resolve) => terminal.write(output, resolve));
  const buffer = terminal.buffer.active;
  const shown = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row).translateToString().trimEnd());
  terminal.dispose();
  return shown.join('\n').trimEnd().split('\n');
}

export const parseLines = (stdout: string) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
