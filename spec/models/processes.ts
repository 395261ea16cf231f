import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** A process or a file descriptor may go between being listed and being read. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
}

const parentOf = (pid: string) => Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ')[1]);

export const childrenOf = (parent: number) =>
  readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && unlessGone(() => parentOf(pid)) === parent)
    .map(Number);

/** A process, and then all that it has started. */
export const familyOf = (pid: number): number[] => [pid, ...childrenOf(pid).flatMap(familyOf)];

export function killAll(pids: number[]) {
  for (const pid of pids) unlessGone(() => process.kill(pid, 'SIGKILL'));
}

/** Linux writes 127.0.0.1:80 as `0100007F:0050`. An IPv6 address is left as it is. */
function addressOf(hex: string) {
  const [host, port] = hex.split(':') as [string, string];
  return { host: host.length === 8 ? Buffer.from(host, 'hex').reverse().join('.') : host, port: parseInt(port, 16) };
}

/** The local address of every TCP and UDP socket of some processes, as Linux reports them. */
export function socketsOf(pids: number[]) {
  const held = pids
    .flatMap((pid) => (unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? []).map((fd) => `/proc/${pid}/fd/${fd}`))
    .map((path) => unlessGone(() => readlinkSync(path)));
  return ['tcp', 'tcp6', 'udp', 'udp6']
    .flatMap((table) => unlessGone(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')) ?? [])
    .map((line) => line.trim().split(/\s+/))
    .filter((columns) => held.includes(`socket:[${columns[9]}]`))
    .map((columns) => addressOf(columns[1]!));
}
