// Seeded replies, with the pace and the pauses of a model.
import { concat, ignoreElements, of, timer } from 'rxjs';
import type { Observable } from 'rxjs';
import type { ReplyInput, SendReplyOptions } from '../../index.js';
import { streamTokens } from '../../testing/streamTokens.js';
import { seededRandom } from '../fakes/fake.js';

export const MODES = {
  draft: { mode: 'draft' },
  'draft by blocks': { mode: 'draft', draft: { mode: 'block' } },
  'draft with status': { mode: 'draft', draft: { status: true } },
  'draft with steps': { mode: 'draft', draft: { status: 'steps' } },
  blocks: { mode: 'blocks' },
  final: { mode: 'final' },
} satisfies Record<string, SendReplyOptions>;

export interface Reply {
  /** The text parts, with a tool call between each two. */
  readonly parts: readonly string[];
  readonly source: Observable<ReplyInput>;
}

const WORDS =
  'the a river model writes slowly over every bridge and then stops, because 雨が降る。 привет 👩‍👩‍👧 a<b R&D'.split(' ');

/** With `brief`, it has no long pause and few messages, for a run in real time. */
export function generateReply(seed: number, brief = false): Reply {
  const random = seededRandom(seed);
  const upTo = (most: number) => 1 + Math.floor(random() * most);
  const pick = <T>(choices: readonly T[]) => choices[upTo(choices.length) - 1]!;
  const some = (most: number, make: () => string) => Array.from({ length: upTo(most) }, make);

  const words = (most: number) => some(most, () => pick(WORDS)).join(' ');
  const span = () =>
    pick([words(12), words(12), `**so ${words(3)} on**`, '`npm test`', '[docs](https://example.com/d)']);
  const sentence = () => `Step ${upTo(9999)} ${some(3, span).join(' ')} ends.`;
  const paragraph = () => some(6, sentence).join(' ');
  const kinds = [
    paragraph,
    paragraph,
    paragraph,
    () => `## Part ${upTo(99)}\n\n${paragraph()}`,
    () => `> ${sentence()}`,
    () => some(6, () => `- ${sentence()}`).join('\n') + `\n\n${sentence()}`,
    () => ['```js', ...some(30, () => `const n${upTo(999)} = next(${upTo(999)});`), '```'].join('\n'),
    () => ['| Name | Size |', '|---|---|', ...some(8, () => `| n${upTo(999)} | ${upTo(999)} |`)].join('\n'),
  ];
  const part = () => some(pick(brief ? [1, 3, 6] : [1, 3, 10, 40]), () => pick(kinds)()).join('\n\n');

  const first = part();
  const parts = pick([[first], [first], [first], [first, part()], [first, first], [sentence(), first, sentence()]]);
  const pace = { tokenChars: pick([12, 40]), tokensPerSecond: brief ? 30 : pick([3, 10, 50]) };
  // The long ones outlast a native draft and a native stream.
  const pause = () => timer(pick(brief ? [0, 300] : [0, 0, 0, 0, 2000, 2000, 45_000, 320_000])).pipe(ignoreElements());

  const written = parts.flatMap((text, index): Observable<ReplyInput>[] => {
    const id = String(index);
    // Never at the start, where two long pauses in a row would be a stall.
    const cut = text.indexOf(' ', upTo(text.length)) + 1 || 1;
    const before: Observable<ReplyInput>[] =
      index === 0
        ? [of({ type: 'reasoning_delta', text: 'Weighing it up.' }), pause()]
        : [of({ type: 'tool_start', id, name: 'search' }), pause(), of({ type: 'tool_end', id })];
    return [...before, streamTokens(text.slice(0, cut), pace), pause(), streamTokens(text.slice(cut), pace)];
  });
  return { parts, source: concat(...written) };
}
