import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { seededRandom } from '../fakes/fake.js';
import { SERVER } from './homeserver.js';

/**
 * Passes every request on to the server. Of each `oneIn` answers it drops one, with its connection. That is as
 * many as chance would drop, with no run so long that a reply must give up.
 */
export async function proxy({ oneIn = Infinity, seed = 0 } = {}) {
  const random = seededRandom(seed);
  const answers: { status: number | undefined; dropped: boolean }[] = [];
  let unlucky = -1;
  const server = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const onward = request(SERVER + url, { method, headers, agent: false }, (answer) => {
      const place = answers.length % oneIn;
      if (place === 0) unlucky = Math.floor(random() * oneIn);
      answers.push({ status: answer.statusCode, dropped: place === unlucky });
      if (place !== unlucky) return void answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
      answer.resume();
      outgoing.destroy();
    });
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    answers,
    close: () => server.close().closeAllConnections(),
  };
}
