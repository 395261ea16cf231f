// Runs an example bot as the program that it is, with its platform and its model on loopback.
import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter, once } from 'node:events';
import { Socket } from 'node:net';
import { format } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { json, provider } from '../lib/sources/provider.js';

export const MODEL_KEY = 'model-secret';
export const APOLOGY = 'Sorry, something went wrong. Please try again.';
/** Servers quote the credentials that they refuse. */
export const keyRefused = json(401, { error: { message: `No such key: ${MODEL_KEY}` } });

/** What a model may write that no reader should see: its reasoning, and its choice to stay silent. */
export const THINKS_ALOUD = '<think>A secret plan.</think>Hi<|im_end|>';
export const leaks = (fake) =>
  fake.calls.filter(({ body }) => /secret plan|think>|im_end|NO_REPLY/.test(JSON.stringify(body)));

export const becomes = (read, expected) =>
  vi.waitFor(() => expect(read()).toEqual(expected), { timeout: 20_000, interval: 10 });

/** Each bot has its own log, since one from an earlier test may still be finding its servers gone. */
const logs = new AsyncLocalStorage();

/** An SDK that missed its API root fails here, before it can reach a real service. */
function stayOnLoopback() {
  const connect = Reflect.get(Socket.prototype, 'connect');
  vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (...args) {
    const [{ host }] = args.flat();
    if (host !== '127.0.0.1') throw new Error(`An example tried to connect to ${host}.`);
    return connect.apply(this, args);
  });
}

/** Serves a platform's fake. `answerOther` gives the body for a call that the bot makes itself, outside a reply. */
export async function serve(fake, answerOther = () => undefined) {
  fake.injectAlways((request) => {
    const body = answerOther(request);
    return body && { kind: 'answer', response: { body } };
  });
  const wire = await fake.listen();
  onTestFinished(() => wire.close());
  return wire.url;
}

/** A WebSocket server for one bot. */
export async function gateway(onConnection) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  onTestFinished(() => server.close());
  let socket;
  const send = (payload) => socket.send(JSON.stringify(payload));
  server.on('connection', (opened) => onConnection((socket = opened), send));
  return { url: `ws://127.0.0.1:${server.address().port}`, send };
}

/** The model answers with `scripts` in turn. */
export async function runBot(name, environment, scripts = []) {
  const { baseURL } = (await provider(...scripts)).openai;
  const variables = {
    OPENAI_BASE_URL: baseURL,
    ANTHROPIC_BASE_URL: baseURL,
    GOOGLE_GEMINI_BASE_URL: baseURL,
    OPENAI_API_KEY: MODEL_KEY,
    ANTHROPIC_API_KEY: MODEL_KEY,
    GEMINI_API_KEY: MODEL_KEY,
    ...environment,
  };
  for (const [variable, value] of Object.entries(variables)) vi.stubEnv(variable, value);
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  stayOnLoopback();
  const fetched = vi.spyOn(globalThis, 'fetch');
  const log = [];
  vi.spyOn(console, 'error').mockImplementation((...parts) => logs.getStore()?.push(format(...parts)));
  vi.spyOn(console, 'log').mockImplementation(() => {});

  // The test runner's own process must keep its signals.
  const signals = new EventEmitter();
  vi.spyOn(process, 'once').mockImplementation((name, listener) => signals.once(name, listener));

  vi.resetModules();
  const modelRequests = () => fetched.mock.calls.filter(([url]) => new Request(url).url.startsWith(`${baseURL}/`));
  return {
    exported: await logs.run(log, () => import(`../../docs/examples/${name}.ts`)),
    asked: () => modelRequests().map(([, { body }]) => JSON.parse(body)),
    aborted: () => modelRequests().map(([, { signal }]) => signal.aborted),
    log: () => log,
    /** Resolves to the exit code. */
    terminate: () =>
      new Promise((resolve) => {
        vi.spyOn(process, 'exit').mockImplementation(resolve);
        logs.run(log, () => signals.emit('SIGTERM'));
      }),
  };
}
