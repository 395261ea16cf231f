import { Redis } from 'ioredis';
import { createClient } from 'redis';

export const HOST = '127.0.0.1';

/** Each library's client with its default settings, under which it queues commands while offline. */
export const CLIENTS = {
  async 'node-redis'(port: number, password?: string) {
    const client = createClient({ socket: { host: HOST, port }, ...(password && { password }) });
    await client.on('error', () => {}).connect();
    return { client, close: () => (client.isOpen ? client.destroy() : undefined) };
  },
  async ioredis(port: number, password?: string) {
    const client = new Redis({ host: HOST, port, password, lazyConnect: true });
    await client.on('error', () => {}).connect();
    return { client, close: () => client.disconnect() };
  },
};

export type ClientName = keyof typeof CLIENTS;
export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];
