// What stands in for a model and for a platform.
import { concat, ignoreElements, of, timer } from 'rxjs';
import type { Observable, SchedulerLike } from 'rxjs';
import type { Button, Content, Failure, ReplyInput } from 'rxjs-reply';
import { memoryTransport, streamTokens } from 'rxjs-reply/testing';
import type { MemoryCall, MemoryTransport } from 'rxjs-reply/testing';
import { PLATFORMS } from './settings.js';
import type { FormSettings } from './settings.js';

const TOOL_MS = 1500;
const TOOLS = ['search_web', 'write_file'];
const SOURCES = [
  { url: 'https://en.wikipedia.org/wiki/Green_tea', title: 'Green tea' },
  { url: 'https://en.wikipedia.org/wiki/Oolong', title: 'Oolong' },
];
const FILE = {
  name: 'brewing.csv',
  mediaType: 'text/csv',
  data: new TextEncoder().encode('tea,celsius,minutes\nsencha,70,1\noolong,90,3\n'),
};
const BUTTONS: readonly Button[] = [
  { label: 'Tell me more', data: 'more' },
  { label: 'About tea', url: 'https://en.wikipedia.org/wiki/Tea' },
];

export const buttonsOf = ({ agent }: FormSettings): readonly Button[] => (agent ? BUTTONS : []);

/** An agent runs its tools, backs each of its first paragraphs with a source, and ends with a file. */
export function modelOf(
  { reply, agent, tokensPerSecond }: FormSettings,
  clock?: SchedulerLike,
): Observable<ReplyInput> {
  const write = (text: string): Observable<string> => streamTokens(text, { tokensPerSecond }, clock);
  if (!agent) return write(reply);
  const run = (name: string): Observable<ReplyInput> =>
    concat(
      of({ type: 'tool_start', id: name, name } as const),
      timer(TOOL_MS, clock).pipe(ignoreElements()),
      of({ type: 'tool_end', id: name } as const),
    );
  const paragraphs = reply.split(/(?<=\S)(?=\n\n)/).flatMap((text, index): Observable<ReplyInput>[] => {
    const source = SOURCES[index];
    return source ? [write(text), of({ type: 'source', ...source } as const)] : [write(text)];
  });
  return concat(...TOOLS.map(run), ...paragraphs, of({ type: 'file', file: FILE } as const));
}

/** Each kind of call goes through these in turn. */
const OUTCOMES: readonly (Failure | undefined)[] = [
  { kind: 'retry', reason: 'the server is unavailable (503)' },
  undefined,
  { kind: 'wait', ms: 2000 },
  undefined,
];
const failInTurn = ({ name, count }: MemoryCall): Failure | undefined =>
  name === 'typing' ? undefined : OUTCOMES[(count - 1) % OUTCOMES.length];

const CONNECTIONS = { good: {}, slow: { latencyMs: 1500 }, failing: { latencyMs: 200, fail: failInTurn } };

export function chatOf({ platform, chat, connection }: FormSettings, clock?: SchedulerLike): MemoryTransport {
  const preview = platform === 'telegram' && chat === 'private' ? 'draft' : undefined;
  const made = memoryTransport<Content>(
    { channel: PLATFORMS[platform], chat },
    { preview, ...CONNECTIONS[connection] },
    clock,
  );
  const lacksButtons = platform === 'matrix' || (platform === 'whatsapp' && chat === 'group');
  return lacksButtons ? { ...made, buttons: undefined } : made;
}
