import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';

// The package finds its platform's binary without an install script.
const { default: binary, compatibilityDate } = createRequire(import.meta.url)('workerd');

/** The worker can reach the platform, and nothing else. */
const config = (platformPort: number) => `
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "bot", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "${compatibilityDate}",
      bindings = [(name = "PLATFORM", service = "platform")],
      globalOutbound = "platform",
    )),
    (name = "platform", external = (address = "127.0.0.1:${platformPort}", http = ())),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "bot")],
);`;

/** Runs the bot on `workerd`, and a platform that records its messages, for the length of one test. */
export async function startBot() {
  const sent: { name: string; text: string }[] = [];
  const platform = createServer((request, response) => {
    void json(request).then((body) => {
      if (request.url === '/send') sent.push(body);
      response.end(JSON.stringify({ id: body.name }));
    });
  });
  await once(platform.listen(0, '127.0.0.1'), 'listening');

  const dir = await mkdtemp(join(tmpdir(), 'rxjs-reply-workerd-'));
  const entryPoints = [join(import.meta.dirname, 'worker.ts')];
  await build({ entryPoints, outdir: dir, bundle: true, format: 'esm', logLevel: 'error' });
  await writeFile(join(dir, 'config.capnp'), config(platform.address().port));

  const args = ['serve', join(dir, 'config.capnp'), '--verbose', '--control-fd=3'];
  const runtime = spawn(binary, args, { stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  let log = '';
  for (const output of [runtime.stdout, runtime.stderr]) output.on('data', (data) => (log += data));
  const closed = once(runtime, 'close');
  /** Gives all that the runtime has logged. */
  const stop = async () => {
    runtime.kill('SIGKILL');
    await closed;
    return log;
  };
  onTestFinished(async () => {
    await stop();
    platform.close();
    await rm(dir, { recursive: true });
  });

  const failed = closed.then(() => Promise.reject(new Error(`workerd did not start:\n${log}`)));
  const { port } = JSON.parse(String(await Promise.race([once(runtime.stdio[3], 'data'), failed])));
  /** One request. Gives the worker's answer, or what went wrong. */
  const ask = (body) =>
    fetch(`http://127.0.0.1:${port}`, {
      method: 'POST',
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(20_000),
    })
      .then((response) => response.json())
      .catch(String);
  return { sent, ask, stop };
}
