// Users and rooms on the Synapse that `run` names. The reader uses plain HTTP, and nothing of the transport.
import { createHmac, randomUUID } from 'node:crypto';
import { clientFor, timeline } from '../fakes/matrix.js';

export const SERVER = process.env['SYNAPSE_URL']!;
const CLIENT = '/_matrix/client/v3';
const ADMIN = '/_synapse/admin/v1';

async function call(token, method, path, body?) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(SERVER + path, { method, headers, ...(body && { body: JSON.stringify(body) }) });
  if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
  return response;
}

const json = async (...request: Parameters<typeof call>) => (await call(...request)).json();

/** Unless it is `limited`, a user is an admin, who lifts their own rate limit. */
export async function register(name, { limited = false } = {}) {
  const [username, password] = [`${name}-${randomUUID().slice(0, 8)}`, randomUUID()];
  const { nonce } = await json(undefined, 'GET', `${ADMIN}/register`);
  const signed = [nonce, username, password, limited ? 'notadmin' : 'admin'].join('\0');
  const mac = createHmac('sha1', process.env['SYNAPSE_SECRET']!).update(signed).digest('hex');
  const made = await json(undefined, 'POST', `${ADMIN}/register`, { nonce, username, password, admin: !limited, mac });
  const login = { userId: made.user_id, accessToken: made.access_token, deviceId: made.device_id };
  if (!limited) await json(login.accessToken, 'POST', `${ADMIN}/users/${login.userId}/override_ratelimit`, {});
  return {
    id: login.userId,
    call: (method, path, body?) => json(login.accessToken, method, CLIENT + path, body),
    download: async (uri) =>
      (await call(login.accessToken, 'GET', uri.replace('mxc:/', '/_matrix/client/v1/media/download'))).arrayBuffer(),
    client: (wire = { url: SERVER }, overrides = {}) => clientFor(wire, { ...login, ...overrides }),
  };
}

/** A room where the reader has asked a question, and the bot has the power to notify everyone. */
export async function meet(reader, bot) {
  const { room_id: roomId } = await reader.call('POST', '/createRoom', {
    preset: 'public_chat',
    power_level_content_override: { notifications: { room: 0 } },
  });
  const room = `/rooms/${encodeURIComponent(roomId)}`;
  await bot.call('POST', `${room}/join`, {});
  const asked = await reader.call('PUT', `${room}/send/m.room.message/ask`, { msgtype: 'm.text', body: 'Well?' });

  async function events(from = '') {
    const { chunk, end } = await reader.call('GET', `${room}/messages?dir=f&limit=1000${from}`);
    return end && chunk.length > 0 ? [...chunk, ...(await events(`&from=${end}`))] : chunk;
  }

  return {
    roomId,
    path: room,
    question: asked.event_id,
    events,
    shown: async () => timeline(await events(), bot.id),
    encrypt: () => reader.call('PUT', `${room}/state/m.room.encryption/`, { algorithm: 'm.megolm.v1.aes-sha2' }),
    async highlights() {
      const { notifications } = await reader.call('GET', '/notifications?only=highlight');
      return notifications.filter(({ room_id }) => room_id === roomId).length;
    },
  };
}
