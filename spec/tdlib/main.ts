// Renders files of replies for Telegram, and reports each message that TDLib refuses or finds a mention or command in.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { chunkText, telegram, type Content } from '../../index.js';
import { readReplies } from '../support/readReplies.js';

interface Verdict {
  readonly refusal?: string;
  /** The mentions and commands that a reader would get. */
  readonly live: readonly string[];
  /** How many more there would be, but for code and links. */
  readonly guarded: number;
}

/** The small limit puts a cut in most replies. */
const LIMITS = [telegram.textChunkLimit, 300];
const JUDGE = readFileSync(new URL('judge.py', import.meta.url), 'utf8');
const [root = '', ...files] = process.argv.slice(2);

function judge(messages: readonly Content[]): Verdict[] {
  const input = messages.map(({ text, entities }) => JSON.stringify({ text, entities })).join('\n');
  const python = [root, '/usr/bin/python3', '-X', 'utf8', '-c', JUDGE];
  const output = execFileSync('chroot', python, { input, encoding: 'utf8', maxBuffer: Infinity });
  return output.split('\n', messages.length).map((line) => JSON.parse(line));
}

const faultsOf = ({ refusal, live }: Verdict): string[] => [
  ...(refusal === undefined ? [] : [`refused: ${refusal}`]),
  ...live.map((word) => `live: ${word}`),
];

const knownFaults = judge([
  { text: '@someone /start' },
  { text: '@\u0333someone' },
  { text: 'a', entities: [{ type: 'bold', offset: 0, length: 2 }] },
  { text: 'a', entities: [{ type: 'text_link', offset: 0, length: 1, url: 'http://nodot' }] },
]).map((verdict) => faultsOf(verdict).length);
deepStrictEqual(knownFaults, [2, 1, 1, 1], `This TDLib misses faults that are known: it found ${knownFaults.join()}.`);

for (const file of files) {
  const replies = readReplies(file);
  for (const textChunkLimit of LIMITS) {
    const messages = replies.flatMap(({ id, text }) =>
      chunkText(text, telegram, { textChunkLimit }).map((message) => ({ ...message, id })),
    );
    const verdicts = judge(messages);
    const faults = verdicts.flatMap((verdict, i) => faultsOf(verdict).map((fault) => `${messages[i]?.id} ${fault}`));
    const entities = messages.flatMap((message) => message.entities ?? []).length;
    const guarded = verdicts.reduce((sum, verdict) => sum + verdict.guarded, 0);
    for (const fault of faults) console.log(fault);
    console.log(
      `${file} at ${textChunkLimit}: ${replies.length} replies, ${messages.length} messages, ${entities} entities, ` +
        `${guarded} mentions and commands made harmless, ${faults.length} faults`,
    );
    if (faults.length > 0) process.exitCode = 1;
  }
}
