// Checks a file of replies against the platforms' rules, and that each arrives whole.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { checkReply } from './checkReply.js';
import { SUBJECTS } from './subjects.js';

const USAGE = 'Usage: npm run check:replies -- <file.jsonl> [--channel id] [--no-drafts]';

function readReplies(file: string): { id: string; text: string }[] {
  const replies = readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      if (line.trim() === '') return [];
      try {
        const { id = `line ${index + 1}`, text } = JSON.parse(line);
        if (typeof text === 'string') return [{ id: String(id), text }];
      } catch {
        // Reported below, with the line's number.
      }
      throw new Error(`Line ${index + 1} of ${file} is not a JSON object with a "text".`);
    });
  if (replies.length === 0) throw new Error(`${file} holds no replies.`);
  return replies;
}

function faultsOf(...args: Parameters<typeof checkReply>): string[] {
  try {
    return checkReply(...args);
  } catch (error) {
    return [`crash: ${String(error)}`];
  }
}

function main(): number {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { channel: { type: 'string' }, 'no-drafts': { type: 'boolean' } },
  });
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new Error('Name one file.');
  const subjects = SUBJECTS.filter(({ channel }) => channel.id === (values.channel ?? channel.id));
  if (subjects.length === 0)
    throw new Error(`The channels are ${SUBJECTS.map(({ channel }) => channel.id).join(', ')}.`);

  const replies = readReplies(file);
  let status = 0;
  for (const subject of subjects) {
    let passed = 0;
    for (const { id, text } of replies) {
      const faults = faultsOf(text, subject, { drafts: !values['no-drafts'] });
      for (const fault of faults) console.log(`${subject.channel.id} ${id} ${fault}`);
      if (faults.length === 0) passed++;
      else status = 1;
    }
    console.log(`${subject.channel.id}: ${passed} of ${replies.length} replies pass`);
  }
  return status;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
  process.exitCode = 2;
}
