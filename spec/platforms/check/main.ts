// Checks a file of replies against the platforms' rules, and that each arrives whole and formatted.
import { parseArgs } from 'node:util';
import { readReplies } from '../../support/readReplies.js';
import { checkReply } from './checkReply.js';
import { followsCommonMark } from './expectation.js';
import { SUBJECTS } from './subjects.js';

const USAGE = 'Usage: npm run check:replies -- <file.jsonl> [--channel id] [--limit n] [--no-drafts]';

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
    options: { channel: { type: 'string' }, limit: { type: 'string' }, 'no-drafts': { type: 'boolean' } },
  });
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new Error('Name one file.');
  const subjects = SUBJECTS.filter(({ channel }) => channel.id === (values.channel ?? channel.id));
  if (subjects.length === 0)
    throw new Error(`The channels are ${SUBJECTS.map(({ channel }) => channel.id).join(', ')}.`);

  if (!/^[1-9]\d*$/.test(values.limit ?? '1')) throw new Error('The limit is a whole number above 0.');

  const replies = readReplies(file);
  const departing = replies.filter(({ text }) => !followsCommonMark(text, 'source')).length;
  console.log(`${departing} of ${replies.length} replies may depart from CommonMark, and are held to our own reading`);
  let status = 0;
  for (const subject of subjects) {
    let passed = 0;
    for (const { id, text } of replies) {
      const faults = faultsOf(text, subject, {
        drafts: !values['no-drafts'],
        limit: Number(values.limit ?? subject.channel.textChunkLimit),
      });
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
