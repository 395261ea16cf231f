// Real transports, on clients that answer at once and reach nothing. They have no rates, so that no call waits.
import type { Transport } from 'rxjs-reply';
import { feishuTransport } from 'rxjs-reply/feishu';
import { googleChatTransport } from 'rxjs-reply/google-chat';
import { matrixTransport } from 'rxjs-reply/matrix';
import { mattermostTransport } from 'rxjs-reply/mattermost';
import { teamsTransport } from 'rxjs-reply/teams';
import { telegramTransport } from 'rxjs-reply/telegram';
import { whatsappWebTransport } from 'rxjs-reply/whatsapp';

const answering = (answer: object) => async () => answer;
const unlimited = (transport: Transport): Transport => ({ ...transport, rates: () => [] });

const telegram = { token: '1:token', callApi: answering({ message_id: 1 }) };
const matrix: any = {
  http: { authedRequest: answering({ event_id: '$event', content_uri: 'mxc://chat.invalid/file' }) },
  getUserId: () => '@bot:chat.invalid',
  getSyncState: () => 'SYNCING',
  getRoom: () => ({ hasEncryptionStateEvent: () => false, getMyMembership: () => 'join' }),
  getCrypto: () => undefined,
};
const teams: any = {
  serviceUrl: 'https://chat.invalid',
  http: { request: answering({ status: 201, headers: {}, data: { id: '1' } }) },
};
const feishu: any = {
  appId: 'cli_1',
  tokenManager: {},
  formatPayload: answering({}),
  httpInstance: { request: answering({ code: 0, data: { message_id: '1', card_id: '1', image_key: '1' } }) },
};
const fetch = async () => Response.json({ id: '1', name: 'spaces/1/messages/1' });
const mattermost = { url: 'https://chat.invalid', token: 'token', channelId: '1'.repeat(26), fetch };
const whatsappWeb: any = { user: { id: '1@s.whatsapp.net' }, sendMessage: answering({ key: { id: '1' } }) };

export const TRANSPORTS = {
  telegram: () => unlimited(telegramTransport(telegram, { chatId: 1, rich: false })),
  'telegram, rich': () => unlimited(telegramTransport(telegram, { chatId: 1, rich: true })),
  matrix: () => unlimited(matrixTransport(matrix, { roomId: '!room:chat.invalid' })),
  teams: () => unlimited(teamsTransport(teams, { conversation: { id: 'a:1' }, bot: { id: '28:bot' }, replyTo: '1' })),
  feishu: () => unlimited(feishuTransport(feishu, { chatId: 'oc_1' })),
  mattermost: () => unlimited(mattermostTransport(mattermost)),
  googleChat: () =>
    unlimited(googleChatTransport({ getAccessToken: async () => 'token' }, { space: 'spaces/1', fetch })),
  whatsappWeb: () => unlimited(whatsappWebTransport(whatsappWeb, { jid: '2@s.whatsapp.net' })),
};
