// Prints the package.json of the copy: the SDKs at their oldest or newest, and the tools as they are locked.
import { readFileSync } from 'node:fs';

const read = (name) => JSON.parse(readFileSync(name, 'utf8'));
const { type, imports, exports, dependencies, devDependencies, peerDependencies } = read('package.json');
const { packages } = read('package-lock.json');

const TOOLS = [
  'vitest',
  'tsx',
  'ioredis',
  'redis',
  'discord-markdown-parser',
  'fast-check',
  'zod',
  'google-auth-library',
];
/** The build puts these inside the package, but the tests run its source. */
const BUNDLED = ['entities', 'fast-string-width', 'fastest-levenshtein', 'fp-ts', 'valibot'];
const JUDGES = Object.keys(devDependencies).filter((name) => /^(?:mdast-|micromark-|@mattermost\/)/.test(name));
/** The sources read these by shape, so they are no peers and have no oldest version. */
const MODEL_SDKS = [
  '@ag-ui/client',
  '@anthropic-ai/sdk',
  '@aws-sdk/client-bedrock-runtime',
  '@google/genai',
  '@langchain/core',
  '@langchain/langgraph',
  '@langchain/openai',
  '@openai/agents',
  'ollama',
  'openai',
];
/** The tests run version 6 of `ai` beside the newest, and both take the providers of version 6. */
const AI_6 = ['ai', '@ai-sdk/openai', '@ai-sdk/openai-compatible'];

const pinned = (names, versionOf) => Object.fromEntries(names.map((name) => [name, versionOf(name)]));
const peers = Object.keys(peerDependencies);

const SDKS = {
  oldest: { ...pinned(peers, (name) => /\d+\.\d+\.\d+/.exec(peerDependencies[name])[0]), '@slack/bolt': '4.0.0' },
  newest: {
    ...pinned([...peers, ...MODEL_SDKS, '@slack/bolt'], () => 'latest'),
    ...pinned(AI_6, (name) => devDependencies[name]),
    ai7: 'npm:ai@latest',
    rxjs: peerDependencies.rxjs,
  },
};
const locked = pinned(
  [...Object.keys(dependencies), ...BUNDLED, ...TOOLS, ...JUDGES],
  (name) => packages[`node_modules/${name}`].version,
);

console.log(JSON.stringify({ type, imports, exports, dependencies: { ...locked, ...SDKS[process.argv[2]] } }));
