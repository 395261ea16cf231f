// Prints the package.json of the copy: every peer at the least version of its range, and the tools as they are locked.
import { readFileSync } from 'node:fs';

const read = (name) => JSON.parse(readFileSync(name, 'utf8'));
const { type, exports, dependencies, peerDependencies } = read('package.json');
const { packages } = read('package-lock.json');

const TOOLS = ['vitest', 'tsx', 'ioredis', 'redis', 'discord-markdown-parser'];
const JUDGES = Object.keys(packages[''].devDependencies).filter((name) => /^(?:mdast|micromark)-/.test(name));

const locked = [...Object.keys(dependencies), ...TOOLS, ...JUDGES].map((name) => [
  name,
  packages[`node_modules/${name}`].version,
]);
const oldest = Object.entries(peerDependencies).map(([name, range]) => [name, /\d+\.\d+\.\d+/.exec(range)[0]]);

console.log(
  JSON.stringify({ type, exports, dependencies: Object.fromEntries([...locked, ...oldest, ['@slack/bolt', '4.0.0']]) }),
);
