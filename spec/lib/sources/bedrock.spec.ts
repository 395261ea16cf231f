import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http2';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { leaveInSilence, transcript } from './transcript.js';

let fromBedrock;
beforeAll(async () => {
  const page = readFileSync(new URL('../../../docs/sources.md', import.meta.url), 'utf8');
  const [, recipe] = /### Amazon Bedrock.*?```ts\n(.*?)```/s.exec(page);
  const folder = mkdtempSync(fileURLToPath(new URL('recipe-', import.meta.url)));
  writeFileSync(`${folder}/bedrock.ts`, recipe.replace("'rxjs-reply'", "'../../../../index.js'"));
  ({ fromBedrock } = await import(`${folder}/bedrock.ts`).finally(() => rmSync(folder, { recursive: true })));
});

const uint32 = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
const withChecksum = (...parts) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);
const header = (name, value) =>
  Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]);

/** One message of AWS's binary event stream. */
function frame([type, event]) {
  const headers = Buffer.concat([header(':message-type', 'event'), header(':event-type', type)]);
  const body = Buffer.from(JSON.stringify(event));
  return withChecksum(withChecksum(uint32(16 + headers.length + body.length), uint32(headers.length)), headers, body);
}

async function bedrock(events, ending = 'end') {
  const server = createServer((_, response) => response[ending](Buffer.concat(events.map(frame))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new BedrockRuntimeClient({
    endpoint: `http://127.0.0.1:${server.address().port}`,
    region: 'us-east-1',
    defaultsMode: 'standard',
    credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
  });
  onTestFinished(() => {
    client.destroy();
    server.close();
  });
  const closed = new Promise((resolve) => server.on('stream', (stream) => stream.on('close', () => resolve(true))));
  return { source: fromBedrock(client, { modelId: 'test', messages: [] }), closed };
}

const a = ['contentBlockDelta', { delta: { text: 'a' } }];
const stop = (stopReason) => ['messageStop', { stopReason }];

describe("the manual's recipe for Bedrock", () => {
  const thought = ['contentBlockDelta', { delta: { reasoningContent: { text: 'r' } } }];
  const call = ['contentBlockStart', { start: { toolUse: { toolUseId: 'x', name: 'f' } } }];

  it.each([
    [[thought, a, call, stop('tool_use')], '(r)a<f x>∎', undefined],
    [[a, stop('max_tokens')], 'a∎length', undefined],
    [[a, stop('guardrail_intervened')], 'a', 'blocked'],
    [[a], 'a', 'interrupted'],
  ])('reads %#', async (script, expected, reason) => {
    const { events, error } = await transcript((await bedrock(script)).source);
    expect([events, error && (error.reason ?? error)]).toEqual([expected, reason]);
  });

  it('hangs up while the model is silent', async () => {
    const { source, closed } = await bedrock([a], 'write');
    await leaveInSilence(source);
    expect(await closed).toBe(true);
  });
});
