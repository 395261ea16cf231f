import { Ajv } from 'ajv';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { parseConfig } from '../../../index.js';
import { FULL } from './fixtures.js';
import { jsonSchema } from './jsonSchema.js';

const valid = new Ajv().compile(jsonSchema());
const onSlack = (keys) => ({ channels: { slack: keys } });

it('is shipped as generated (npm run schema rewrites it)', async () => {
  const filepath = 'config.schema.json';
  const text = await format(JSON.stringify(jsonSchema()), { ...(await resolveConfig(filepath)), filepath });
  await expect(text).toMatchFileSnapshot(`../../../${filepath}`);
});

it.each([
  FULL,
  onSlack({ streaming: true }),
  onSlack({ streaming: 'block', replyToMode: 'batched' }),
  onSlack({ streaming: { progress: { label: false } } }),
])('accepts what the parser accepts, case %#', (file) => {
  expect(valid(file)).toBe(true);
  expect(() => parseConfig(file)).not.toThrow();
});

it.each([
  onSlack({ textChunkLimit: 0 }),
  onSlack({ textChunkLimit: 1.5 }),
  onSlack({ blockStreaming: 'maybe' }),
  onSlack({ streaming: 'live' }),
  onSlack({ accounts: { work: { inGroups: { draftChunk: { minChar: 3 } } } } }),
  { agents: { defaults: { humanDelay: { mode: 'slow' } } } },
])('refuses %j, as the parser does', (file) => {
  expect(valid(file)).toBe(false);
  expect(() => parseConfig(file)).toThrow();
});
