import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { freePort } from '../support/freePort.js';
import { CLIENTS, HOST } from './clients.js';
import type { ClientName } from './clients.js';

const ready = (server: ChildProcess) =>
  new Promise<void>((resolve, reject) => {
    let log = '';
    server.stdout!.on('data', (data) => (log += data).includes('Ready to accept connections') && resolve());
    server.on('error', (cause) => reject(new Error('Install redis-server and put it on the PATH.', { cause })));
    server.on('exit', () => reject(new Error(`redis-server did not start:\n${log}`)));
  });

/** A real, empty server on a free loopback port, for the length of one test. */
export async function startRedis(password?: string) {
  const port = await freePort();
  const dir = await mkdtemp(join(tmpdir(), 'rxjs-reply-redis-'));
  const args = ['--bind', HOST, '--port', String(port), '--dir', dir, '--save', '', '--requirepass', password ?? ''];
  let server: ChildProcess;

  const start = () => ready((server = spawn('redis-server', args)));
  const kill = async () => {
    if (server.pid && server.kill('SIGKILL')) await once(server, 'exit');
  };
  onTestFinished(async () => {
    await kill();
    await rm(dir, { recursive: true });
  });
  await start();

  return {
    port,
    start,
    kill,
    /** Connections stay open, and get no answer. */
    freeze: () => void server.kill('SIGSTOP'),
    thaw: () => void server.kill('SIGCONT'),
    async connect<Name extends ClientName>(name: Name) {
      const connection = await CLIENTS[name](port, password);
      onTestFinished(connection.close);
      return connection as Awaited<ReturnType<(typeof CLIENTS)[Name]>>;
    },
  };
}
