import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { lastValueFrom } from 'rxjs';
import { HttpError, networkFailure, requestJson } from 'rxjs-reply/transport';
import { expect, it, onTestFinished, vi } from 'vitest';

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

const echo = async (request, response) =>
  response.end(JSON.stringify({ method: request.method, headers: request.headers, body: await text(request) }));

const errorOf = (call) => lastValueFrom(call).catch((error) => error);

it('posts JSON and emits the answer', async () => {
  const { url } = await serve(echo);
  expect(
    await lastValueFrom(requestJson(url, { headers: { Authorization: 'a' }, body: { text: '雨' } })),
  ).toMatchObject({
    method: 'POST',
    headers: { authorization: 'a', 'content-type': 'application/json' },
    body: '{"text":"雨"}',
  });
});

it('names no content type without a body, and lets the caller name another', async () => {
  const { url } = await serve(echo);
  const bare = await lastValueFrom(requestJson(url, { method: 'DELETE' }));
  expect([bare.method, bare.body, bare.headers['content-type']]).toEqual(['DELETE', '', undefined]);
  const typed = await lastValueFrom(requestJson(url, { headers: { 'Content-Type': 'a/b' }, body: {} }));
  expect(typed.headers['content-type']).toBe('a/b');
});

it('calls the given fetch once for each subscription, and not before', async () => {
  const { url } = await serve(echo);
  const own = vi.fn(fetch);
  const call = requestJson(url, { fetch: own });
  expect(own).not.toHaveBeenCalled();
  await Promise.all([lastValueFrom(call), lastValueFrom(call)]);
  expect(own).toHaveBeenCalledTimes(2);
});

it.for(['', 'null', '<html>'])('reads the body %j as empty, and keeps the status', async (body) => {
  const { url } = await serve((request, response) => response.writeHead(Number(request.url.slice(1))).end(body));
  expect(await lastValueFrom(requestJson(`${url}/200`))).toEqual({});
  const error = await errorOf(requestJson(`${url}/502`));
  expect([error.status, error.body]).toEqual([502, {}]);
});

it('fails with an error that holds the body, but prints neither it nor the address', async () => {
  const { url } = await serve((_, response) => response.writeHead(401).end('{"error":"hunter2 is wrong"}'));
  const error = await errorOf(requestJson(`${url}/hunter2`));
  expect(error).toBeInstanceOf(HttpError);
  expect(error.body).toEqual({ error: 'hunter2 is wrong' });
  expect(inspect(error, { showHidden: true }) + JSON.stringify(error)).not.toContain('hunter2');
});

it.for([
  ['3', 3000],
  ['0', 0],
  ['0.25', 250],
  ['Thu, 01 Jan 2026 00:00:07 GMT', 7000],
  ['Wed, 31 Dec 2025 23:00:00 GMT', 0],
  ['-5', undefined],
  ['soon GMT', undefined],
  [undefined, undefined],
])('reads Retry-After: %s as %s ms', async ([header, ms]) => {
  vi.setSystemTime('2026-01-01T00:00:00Z');
  onTestFinished(() => void vi.useRealTimers());
  const { url } = await serve((_, response) => response.writeHead(429, header ? { 'retry-after': header } : {}).end());
  expect(await errorOf(requestJson(url))).toMatchObject({ status: 429, retryAfterMs: ms });
});

it('drops the connection when unsubscribed', async () => {
  const { server, url } = await serve(() => {});
  const subscription = requestJson(url).subscribe();
  const [, response] = await once(server, 'request');
  subscription.unsubscribe();
  await once(response, 'close');
  expect(response.writableEnded).toBe(false);
});

it('tells a request that never left from one that may have arrived', async () => {
  const { server, url } = await serve((request) => request.socket.destroy());
  expect(networkFailure('Chat', await errorOf(requestJson(url))).kind).toBe('unsure');
  await once(server.close(), 'close');
  expect(networkFailure('Chat', await errorOf(requestJson(url))).kind).toBe('retry');
});

it("gives an error the response's headers, and prints none of them", async () => {
  const { url } = await serve((_, response) =>
    response.writeHead(429, { 'X-Reset': '7', 'set-cookie': 'secret' }).end(),
  );
  const error = await errorOf(requestJson(url));
  expect(error.headers.get('x-reset')).toBe('7');
  expect(inspect(error, { depth: null }) + JSON.stringify(error)).not.toContain('secret');
  expect(new HttpError(500, {}).headers.get('x-reset')).toBeNull();
});
