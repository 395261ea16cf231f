// What stands in for a model, and for the bot that runs it.
import { concat, ignoreElements, of, timer } from 'rxjs';
import type { Observable, SchedulerLike } from 'rxjs';
import type { AskApproval, Button, Plan, ReplyFile, ReplyInput, StreamReplyOptions } from 'rxjs-reply';
import { streamTokens } from 'rxjs-reply/testing';
import type { FormSettings } from './settings.js';

const TOOL_MS = 1500;
const SOURCES = [
  { url: 'https://en.wikipedia.org/wiki/Green_tea', title: 'Green tea' },
  { url: 'https://en.wikipedia.org/wiki/Oolong', title: 'Oolong' },
];
const FILE = {
  name: 'brewing.csv',
  mediaType: 'text/csv',
  data: new TextEncoder().encode('tea,celsius,minutes\nsencha,70,1\noolong,90,3\n'),
};
/** Each is a PNG of one pixel, in the colour of that tea. */
const PICTURES = Object.entries({
  Sencha: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGPYcCQEAAPwAcl+GXemAAAAAElFTkSuQmCC',
  Oolong: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGO4Ns0KAAPsAafejKmXAAAAAElFTkSuQmCC',
  Assam: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNos5IDAAIoAN9KHTowAAAAAElFTkSuQmCC',
}).map(([caption, base64]): ReplyFile => ({
  name: `${caption.toLowerCase()}.png`,
  mediaType: 'image/png',
  data: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  caption,
}));
const MORE = { label: 'Tell me more', data: 'more' };
const ABOUT = { label: 'About tea', url: 'https://en.wikipedia.org/wiki/Tea' };
const RISKY_TOOL = { id: 'publish', name: 'publish_guide' };

/** The buttons that end an agent's reply, unless a question does. WhatsApp refuses a link beside other buttons. */
export function buttonsOf({ agent, approval, platform }: FormSettings): readonly Button[] {
  if (!agent || approval) return [];
  return platform === 'whatsapp' ? [MORE] : [MORE, ABOUT];
}

export const ask: AskApproval = ({ id, name }) => ({
  text: `Run \`${name}\`?`,
  buttons: [
    { label: 'Yes', data: `yes:${id}` },
    { label: 'No', data: `no:${id}` },
  ],
});

/** `ask` as the page offers it to copy. A bundler may rewrite the function's own source. */
export const ASK_SOURCE = `({ id, name }) => ({
  text: \`Run \\\`\${name}\\\`?\`,
  buttons: [
    { label: 'Yes', data: \`yes:\${id}\` },
    { label: 'No', data: \`no:\${id}\` },
  ],
})`;

export const isAnswer = (button: Button): boolean => 'data' in button && button.data.endsWith(`:${RISKY_TOOL.id}`);

export const showsChecklist = ({ checklist }: FormSettings, { mode }: Plan): boolean => checklist && mode === 'draft';

/** The plan, and what a configuration has no key for. */
export const optionsOf = (settings: FormSettings, plan: Plan): StreamReplyOptions => ({
  ...plan,
  ...(settings.approval && { approval: ask }),
  ...(showsChecklist(settings, plan) && { draft: { ...plan.draft, status: 'steps' } }),
});

function runTool(name: string, progress: string, clock?: SchedulerLike): Observable<ReplyInput> {
  const halfway = timer(TOOL_MS / 2, clock).pipe(ignoreElements());
  return concat(
    of({ type: 'tool_start', id: name, name } as const),
    halfway,
    of({ type: 'tool_progress', id: name, text: progress } as const),
    halfway,
    of({ type: 'tool_end', id: name } as const),
  );
}

/** An agent runs its tools, backs each of its first paragraphs with a source, and adds a file. */
function agentOf({ reply, tokensPerSecond }: FormSettings, clock?: SchedulerLike): Observable<ReplyInput> {
  const paragraphs = reply.split(/(?<=\S)(?=\n\n)/).flatMap((text, index): Observable<ReplyInput>[] => {
    const [tokens, source] = [streamTokens(text, { tokensPerSecond }, clock), SOURCES[index]];
    return source ? [tokens, of({ type: 'source', ...source } as const)] : [tokens];
  });
  return concat(
    runTool('search_web', '2 pages found', clock),
    runTool('write_file', FILE.name, clock),
    ...paragraphs,
    of({ type: 'file', file: FILE } as const),
  );
}

export function modelOf(settings: FormSettings, clock?: SchedulerLike): Observable<ReplyInput> {
  const { reply, agent, album, approval, tokensPerSecond } = settings;
  return concat(
    agent ? agentOf(settings, clock) : streamTokens(reply, { tokensPerSecond }, clock),
    album ? PICTURES.map((file) => ({ type: 'file', file }) as const) : [],
    approval ? [{ type: 'approval', ...RISKY_TOOL } as const] : [],
  );
}

/** What the agent does when the bot resumes it with the `data` of the button that was pressed. */
export function resumedOf(
  data: string,
  { tokensPerSecond }: FormSettings,
  clock?: SchedulerLike,
): Observable<ReplyInput> {
  const write = (text: string): Observable<string> => streamTokens(text, { tokensPerSecond }, clock);
  if (data.startsWith('no:')) return write('Denied, so nothing was published.');
  return concat(runTool(RISKY_TOOL.name, 'uploading', clock), write('Approved, and the guide is **published**.'));
}
