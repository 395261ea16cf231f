// What holds for every built-in transport.
import { inspect } from 'node:util';
import { Api } from 'grammy';
import { describe, expect, it } from 'vitest';
import { discordInteractionTransport, discordTransport } from '../../channels/discord/transport.js';
import { googleChatTransport } from '../../channels/googleChat/transport.js';
import { mattermostTransport } from '../../channels/mattermost/transport.js';
import { slackTransport } from '../../channels/slack/transport.js';
import { telegramTransport } from '../../channels/telegram/transport.js';
import { whatsappTransport, whatsappWebTransport } from '../../channels/whatsapp/transport.js';
import { createRest } from '../fakes/discord.js';
import { clientFor } from '../fakes/slack.js';

const WIRE = { url: 'http://fake.invalid' };
const SECRET = 'xoxb-1-secretsecretsecretsecretsecret';
const rest = createRest(WIRE);

const telegram = ({ bot = 1, ...given }) => telegramTransport(new Api(`${bot}:${SECRET}`), { chatId: -2, ...given });
const discord = (given) => discordTransport(rest, { channelId: '2', ...given });
const interaction = (given) => discordInteractionTransport(rest, { applicationId: '1', token: SECRET, ...given });
const slack = ({ bot = 1, ...given }) =>
  slackTransport(clientFor(WIRE, {}, `${SECRET}${bot}`), { channel: 'C01', ...given });
const whatsapp = (given) => whatsappTransport({ phoneNumberId: '1', accessToken: SECRET, to: '1555', ...given });
const mattermost = ({ bot = 1, ...given }) =>
  mattermostTransport({ ...WIRE, token: SECRET + bot, channelId: 'a'.repeat(26), ...given });
const googleChat = (given) =>
  googleChatTransport({ getAccessToken: async () => SECRET }, { space: 'spaces/A', ...given });
const whatsappWeb = ({ bot = '1:1', ...given }) =>
  whatsappWebTransport({ user: { id: `${bot}@s.whatsapp.net` }, sendMessage() {} }, { jid: '2@g.us', ...given });

describe.each([
  {
    make: telegram,
    same: [{ chatId: '-2' }, { replyTo: 5 }, { threadId: 1 }],
    others: [
      { bot: 2 },
      { chatId: -3 },
      { threadId: 5 },
      { directMessagesTopicId: 6 },
      { extra: { business_connection_id: 'shop' } },
    ],
    slip: ['chat_id', 'chatId'],
    names: ['chatId', 'threadId', 'replyTo', 'draftId', 'canStop'],
  },
  {
    make: discord,
    same: [{ replyTo: '5' }],
    others: [{ account: 'other' }, { channelId: '3' }],
    slip: ['reply_to', 'replyTo'],
    names: ['channelId', 'replyTo', 'chat'],
  },
  {
    make: interaction,
    same: [{ channelId: null }],
    others: [{ token: `${SECRET}2` }, { channelId: '2' }],
    slip: ['application_id', 'applicationId'],
    names: ['applicationId', 'channelId', 'chat'],
  },
  {
    make: slack,
    same: [{ linkPreview: true }],
    others: [{ bot: 2 }, { channel: 'C02' }, { threadTs: '1.1' }, { threadTs: '1.2' }],
    slip: ['thread_ts', 'threadTs'],
    names: ['channel', 'threadTs', 'native'],
  },
  {
    make: whatsapp,
    same: [{ to: '+1 555' }, { replyTo: 'wamid.1' }],
    others: [{ phoneNumberId: '2' }, { to: '1556' }],
    slip: ['access_token', 'accessToken'],
    names: ['phoneNumberId', 'to', 'replyTo', 'apiRoot', 'fetch'],
  },
  {
    make: mattermost,
    same: [{ rootId: '' }, { chat: 'private' }],
    others: [{ bot: 2 }, { channelId: 'b'.repeat(26) }, { rootId: 'c'.repeat(26) }],
    slip: ['root_id', 'rootId'],
    names: ['url', 'channelId', 'rootId', 'chat', 'buttonUrl', 'fetch'],
  },
  {
    make: googleChat,
    same: [{ chat: 'private' }],
    others: [{ account: 'other' }, { space: 'spaces/B' }, { thread: 'spaces/A/threads/T' }],
    slip: ['threads', 'thread'],
    names: ['space', 'thread', 'chat', 'mention', 'apiRoot', 'fetch'],
  },
  {
    make: whatsappWeb,
    same: [{ bot: '1:2' }],
    others: [{ bot: '3:1' }, { jid: '2@s.whatsapp.net' }],
    slip: ['quote', 'quoted'],
    names: ['jid', 'quoted', 'mention'],
  },
])('$make.name', ({ make, same, others, slip: [wrong, right], names }) => {
  const conversations = (options) => new Set([{}, ...options].map((given) => make(given).conversation));

  it('names its conversation by bot, chat and thread, and by no secret', () => {
    expect(conversations(same).size).toBe(1);
    expect(conversations(others).size).toBe(others.length + 1);
    expect([...conversations(others)].join()).not.toContain('secret');
  });

  it('refuses an unknown option, and names the one that was meant', () => {
    expect(() => make({ [wrong]: '1' })).toThrow(`${wrong} is not an option. Did you mean ${right}?`);
  });

  it.each([...names, 'linkPreview', 'extra', SECRET])('shows no token that is given as %s', (name) => {
    let shown;
    try {
      const transport = make({ [name]: SECRET });
      shown = [transport.conversation, transport.rates('send')];
    } catch (error) {
      shown = error;
    }
    expect(inspect(shown, { depth: null })).not.toContain('secretsecret');
  });
});

it('gives an interaction the conversation of its channel', () => {
  expect(interaction({ channelId: '2' }).conversation).toBe(discord({}).conversation);
});
