import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Ollama } from 'ollama';
import { freePort } from '../support/freePort.js';
import { CONTEXT, writeModel, type Script } from './model.js';
import { familyOf, killAll } from './processes.js';

export const MODEL = 'script';
const HOST = '127.0.0.1';

export interface Setting extends Script {
  /** With `false`, the server leaves reasoning in the text. */
  readonly parses?: boolean;
}

export interface Server {
  readonly url: string;
  readonly pid: number;
  /** Kills the server and whatever it has started, and removes its files. */
  kill(): Promise<void>;
}

interface Place {
  readonly home: string;
  readonly port: number;
}

const newPlace = async (): Promise<Place> => ({
  home: await mkdtemp(join(tmpdir(), 'rxjs-reply-model-')),
  port: await freePort(),
});

/** Starts a program with no settings but these, and waits until `path` answers. */
async function launch({ home, port }: Place, [program, ...args]: string[], env: object, path: string): Promise<Server> {
  const child = spawn(program!, args, {
    env: { PATH: process.env.PATH, HOME: home, OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1', ...env },
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (log = (log + data).slice(-4000)));
  await once(child, 'spawn');
  const exit = once(child, 'exit');
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const server = {
    url: `http://${HOST}:${port}`,
    pid: child.pid!,
    async kill() {
      if (isRunning()) killAll(familyOf(child.pid!));
      await exit;
      await rm(home, { recursive: true, force: true });
    },
  };
  for (let tries = 0; tries < 1000 && isRunning(); tries++) {
    if ((await fetch(server.url + path).catch(() => undefined))?.ok) return server;
    await setTimeout(50);
  }
  await server.kill();
  throw new Error(`${program} did not start:\n${log}`);
}

async function startLlamaCpp({ parses = true, ...script }: Setting): Promise<Server> {
  const place = await newPlace();
  const file = join(place.home, 'model.gguf');
  await writeFile(file, writeModel(script));
  const flags = `--host ${HOST} --port ${place.port} --offline --alias ${MODEL} --threads 1 --parallel 1 --ctx-size ${CONTEXT}`;
  const more = `--no-warmup --cache-ram 0 --fit off --reasoning-format ${parses ? 'deepseek' : 'none'}`;
  return launch(place, [process.env.LLAMA_SERVER!, '--model', file, ...`${flags} ${more}`.split(' ')], {}, '/health');
}

/** Ollama parses reasoning only if the template has a place for it. */
const ollamaTemplate = (parses: boolean) =>
  [
    '{{ if .Tools }}<|im_start|>system\n{{ .Tools }}<|im_end|>\n{{ end }}',
    '{{ range .Messages }}<|im_start|>{{ .Role }}\n',
    parses ? '{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}' : '',
    '{{ .Content }}{{ if .ToolCalls }}<tool_call>{{ range .ToolCalls }}',
    '{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}',
    '{{ end }}</tool_call>{{ end }}<|im_end|>\n{{ end }}<|im_start|>assistant\n',
  ].join('');

async function startOllama({ parses = true, ...script }: Setting): Promise<Server> {
  const place = await newPlace();
  const env = { OLLAMA_HOST: `${HOST}:${place.port}`, OLLAMA_NO_CLOUD: '1', OLLAMA_NUM_PARALLEL: '1', GOMAXPROCS: '1' };
  const server = await launch(place, [process.env.OLLAMA!, 'serve'], env, '/api/version');
  try {
    const body = writeModel(script);
    const digest = `sha256:${createHash('sha256').update(body).digest('hex')}`;
    await fetch(`${server.url}/api/blobs/${digest}`, { method: 'POST', body });
    const parameters = { num_thread: 1, num_ctx: CONTEXT, repeat_penalty: 1 };
    const model = { model: MODEL, files: { 'model.gguf': digest }, template: ollamaTemplate(parses), parameters };
    await new Ollama({ host: server.url }).create(model);
    return server;
  } catch (error) {
    await server.kill();
    throw error;
  }
}

/** Each starts on a free loopback port, with one thread, and answers one request at a time. */
export const SERVERS = { 'llama.cpp': startLlamaCpp, Ollama: startOllama };
