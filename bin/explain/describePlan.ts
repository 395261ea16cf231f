import { replyStages, type Plan, type Target, type Update } from '../../index.js';
import { nearest } from '../../lib/support/nearest.js';
import { builtIn, PLATFORMS } from '../channels.js';
import { counted } from '../counted.js';
import { noteLine } from '../notes.js';
import { printable } from '../printable.js';
import type { Screen } from '../screen.js';

const MODES = {
  draft: 'one message grows while the model writes',
  blocks: 'finished passages go out as messages',
  final: 'nothing goes out until the model is done',
};

/** The rows that explain one chat's plan, and what became of a sample reply. */
export function describePlan(
  { channel, chat, account }: Target,
  plan: Plan,
  screen: Screen,
  sample?: Record<Update['type'], number>,
): string[] {
  const title = [channel.id, `${chat} chat`, ...(account === undefined ? [] : [`account ${account}`])].join(' · ');
  const pipe = [...replyStages({ channel, chat }, plan).map(({ name }) => name), 'deliver'];
  const sent = sample && `${counted(sample.message, 'message')} and ${counted(sample.draft, 'draft')}`;
  const part = (label: string, lines: readonly string[]): string[] =>
    lines.length === 0
      ? []
      : [`  ${label}`, ...lines.flatMap((line) => screen.wrap(line, 4)).map((row) => `    ${row}`)];

  return [
    screen.paint('bold', printable(`${title}: ${plan.mode} (${MODES[plan.mode]})`)),
    ...part('Channel', builtIn(channel.id) ? [] : [standIn(channel.id)]),
    ...part('Pipe', [pipe.join(' → ')]),
    ...part('Settings', settingRows(plan, screen)),
    ...part('Sample reply', sent ? [sent] : []),
    ...part('Notes', plan.notes.map(noteLine)),
    '',
  ];
}

function standIn(id: string): string {
  const meant = nearest(
    id,
    PLATFORMS.map((platform) => platform.id),
  );
  return `Not built in, so its defaults here are those of markdown.${meant ? ` Did you mean ${meant}?` : ''}`;
}

function settingRows(plan: Plan, screen: Screen): string[] {
  const rows = flatten(optionsInUse(plan), '');
  const width = Math.max(...rows.map(([path]) => path.length));
  return rows.map(([path, value]) => {
    const key = plan.keys[path];
    return `${path.padEnd(width)}  ${value.padEnd(11)}  ${key ? printable(key) : screen.paint('dim', 'default')}`;
  });
}

function optionsInUse({ mode, blocks, coalesce, humanDelay, chunk, draft, replyToMode }: Plan): object {
  const ofMode = {
    draft: { draft: { ...draft, blocks: draft.mode === 'block' ? draft.blocks : {} } },
    blocks: { blocks, coalesce, humanDelay: humanDelay ?? { mode: 'off' } },
    final: {},
  };
  return { mode, ...ofMode[mode], chunk, replyToMode };
}

const flatten = (options: object, prefix: string): [path: string, value: string][] =>
  Object.entries(options).flatMap(([name, value]): [string, string][] =>
    typeof value === 'object'
      ? flatten(value, `${prefix}${name}.`)
      : [[prefix + name, value === Infinity ? 'no limit' : String(value)]],
  );
