import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Client } from 'irc-framework';
import { onTestFinished } from 'vitest';
import { freePort } from '../support/freePort.js';

const HOST = '127.0.0.1';
export const ROOM = '#town';

const configFor = (port: number) => `[Global]
Name = irc.test.invalid
Info = A test
Listen = ${HOST}
Ports = ${port}
MotdPhrase = Hello
[Options]
DNS = no
Ident = no
PAM = no
[Channel]
Name = ${ROOM}
Modes = n
`;

/** A real server on a free loopback port, for the length of one test. Only members may write in its room. */
export async function startIrc() {
  const port = await freePort();
  const dir = await mkdtemp(join(tmpdir(), 'rxjs-reply-irc-'));
  await chmod(dir, 0o755);
  await writeFile(join(dir, 'ngircd.conf'), configFor(port));
  // Debian puts it in /usr/sbin, which a user's PATH may lack.
  const env = { PATH: `${process.env['PATH']}${delimiter}/usr/sbin` };
  const server = spawn('ngircd', ['--nodaemon', '--passive', '--config', join(dir, 'ngircd.conf')], { env });
  onTestFinished(async () => {
    if (server.pid && server.kill('SIGKILL')) await once(server, 'exit');
    await rm(dir, { recursive: true });
  });
  await new Promise<void>((resolve, reject) => {
    let log = '';
    server.stdout.on('data', (data) => (log += data).includes('Now listening on') && resolve());
    server.on('error', (cause) => reject(new Error('Install ngircd. On Debian: apt-get install ngircd', { cause })));
    server.on('exit', () => reject(new Error(`ngircd did not start:\n${log}`)));
  });

  /** A client that has registered and joined, and the lines that it has been sent. */
  return async function connect(nick: string, { joins = true } = {}) {
    const client = new Client();
    const heard: string[] = [];
    client.on('privmsg', ({ message }) => heard.push(message));
    client.on('ctcp request', ({ message }) => heard.push(`CTCP ${message}`));
    const register = async () => {
      client.connect({ host: HOST, port, nick, auto_reconnect: false });
      await once(client, 'registered');
      if (!joins) return;
      client.join(ROOM);
      await once(client, 'userlist');
    };
    onTestFinished(() => void client.connection.end(undefined, true));
    await register();
    return { client, heard, register };
  };
}
