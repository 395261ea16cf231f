import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const LONG_REPLY = ['reasoning.md', 'code.md', 'table.md', 'unruly.txt']
  .map((name) => readFileSync(`docs/playground/samples/${name}`, 'utf8'))
  .join('\n');

/** Stands for a user's project. */
export const folder = mkdtempSync(join(tmpdir(), 'playground-'));
symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
afterAll(() => rmSync(folder, { recursive: true }));

let saved = 0;

export function savePipe(pipe: string): string {
  const file = join(folder, `pipe${++saved}.mts`);
  writeFileSync(file, pipe);
  return file;
}

export const importPipe = (pipe: string) => import(savePipe(pipe));
