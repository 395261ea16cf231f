import { Api } from 'grammy';
import { Telegraf } from 'telegraf';
import { afterEach, beforeEach } from 'vitest';
import { fakeTelegram, TOKEN } from '../../fakes/telegram.js';

/** A fresh fake on loopback for each test. */
export const server = {} as { telegram: ReturnType<typeof fakeTelegram>; url: string };

export function serveTelegram() {
  let wire;
  beforeEach(async () => {
    server.telegram = fakeTelegram();
    wire = await server.telegram.fake.listen();
    server.url = wire.url;
  });
  afterEach(() => wire.close());
}

export const CLIENTS = [
  ['grammY', () => new Api(TOKEN, { apiRoot: server.url })],
  ['Telegraf', () => new Telegraf(TOKEN, { telegram: { apiRoot: server.url } }).telegram],
] as const;
