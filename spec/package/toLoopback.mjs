// Loaded before the README's bot. It sends what grammY asks of Telegram to the fake, and lets no other HTTPS request out.
import http from 'node:http';
import https from 'node:https';

https.request = ({ hostname, path, method, headers }) => {
  if (hostname !== 'api.telegram.org') throw new Error(`The bot tried to reach ${hostname}.`);
  return http.request(`${process.env.FAKE_TELEGRAM}${path}`, { method, headers });
};
