import { existsSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as platforms from '../../channels/index.js';
import manifest from '../../package.json' with { type: 'json' };

it('lists every folder that has a transport, in order', () => {
  const folders = readdirSync('channels').filter((name) => existsSync(`channels/${name}/transport.ts`));
  expect(Object.keys(platforms)).toEqual(folders.sort());
});

it.for(Object.entries(platforms))('gives %s its id, an entry point and a page', ([name, { id }]) => {
  expect(id).toBe(name);
  const entry = id.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  expect(manifest.exports).toHaveProperty([`./${entry}`, 'import'], `./dist/channels/${id}/transport.js`);
  expect(manifest.typesVersions['*']).toHaveProperty(entry, [`./dist/cjs/channels/${id}/transport.d.ts`]);
  expect(existsSync(`docs/${entry}.md`)).toBe(true);
});
