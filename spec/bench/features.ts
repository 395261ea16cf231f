// Each kind of reply, through sendReply.
import { replaceText, sendReply, telegram } from 'rxjs-reply';
import type { ReplyInput, SendReplyOptions, Transport } from 'rxjs-reply';
import { memoryTransport } from 'rxjs-reply/testing';
import { CHANNELS } from './jobs.js';
import { tokenized } from './replies.js';
import { repeating, SHAPES } from './shapes.js';
import { TRANSPORTS } from './transports.js';

/** Prepares a reply of a size, and gives the work to time. */
type Feature = (size: number) => () => Promise<unknown>;
type Inputs = (size: number) => readonly ReplyInput[];

/** The characters for each source, file or reply, in a case that has many. */
const EACH = 200;

const inMemory = (): Transport => memoryTransport(telegram);

const sending =
  (inputsOf: Inputs, options: SendReplyOptions = {}, chat: () => Transport = inMemory): Feature =>
  (size) => {
    const inputs = inputsOf(size);
    return () => sendReply(inputs, chat(), { loops: 'allow', ...options });
  };

const tokensOf =
  (textOf: (size: number) => string): Inputs =>
  (size) =>
    tokenized(textOf(size)).tokens;

const prose = tokensOf(repeating(`${SHAPES.paragraph(419)}\n\n`));
const mixed = tokensOf(SHAPES.replies);
const table = tokensOf(SHAPES.table);
const formulas = tokensOf(
  repeating('So $x^2 \\le \\sqrt{\\alpha}$, and\n\n$$\n\\frac{a + b}{c} = \\sum_i y_i\n$$\n\n'),
);

const picture: Inputs = (size) => [
  { type: 'file', file: { name: 'chart.png', mediaType: 'image/png', data: new Uint8Array(size) } },
];
const dataImage = tokensOf((size) => `Here it is: ![chart](data:image/png;base64,${'AAAA'.repeat(size / 4)})`);

const many =
  (after: (index: number) => readonly ReplyInput[]): Inputs =>
  (size) =>
    Array.from({ length: size / EACH }, (_, index) => [...prose(EACH), '\n\n', ...after(index)]).flat();

const cited = many((index) => ['It is so.', { type: 'source', url: `https://example.com/${index}`, title: 'Ferries' }]);

const steps = many((index) => [
  { type: 'tool_start', id: `${index}`, name: 'timetable' },
  { type: 'tool_progress', id: `${index}`, text: 'Reading the winter timetable' },
  { type: 'tool_end', id: `${index}` },
]);
const approvals = many((index) => [{ type: 'approval', id: `${index}`, name: 'book', input: { seats: 2 } }]);
const buttons = [{ label: 'Yes', data: 'yes' }];
const captioned = { name: 'chart.png', mediaType: 'image/png', data: new Uint8Array(EACH), caption: 'A **chart**' };
const album: Inputs = (size) => Array.from({ length: size / EACH }, () => ({ type: 'file', file: captioned }));
const images = many((index) => [`![chart](https://example.com/${index}.png)\n\n`]);
const numbered = tokensOf((size) =>
  Array.from({ length: size / 25 }, (_, index) => `Ferry ${index} leaves at noon. `).join(''),
);

const takingTurns =
  (overlap: SendReplyOptions['overlap']): Feature =>
  (size) => {
    const inputs = prose(EACH);
    return () => {
      // A chat that keeps no messages, so that its own work does not grow.
      const chat = TRANSPORTS.telegram();
      return Promise.all(Array.from({ length: size / EACH }, () => sendReply(inputs, chat, { overlap })));
    };
  };

const transform = (text: string): string => text.replaceAll('ferry', 'boat');

export const FEATURES: Record<string, Feature> = {
  prose: sending(prose),
  'prose, final': sending(prose, { mode: 'final' }),
  formulas: sending(formulas),
  'formulas, final': sending(formulas, { mode: 'final' }),
  ...Object.fromEntries(
    CHANNELS.map((channel) => [`Markdown, ${channel.id}`, sending(mixed, {}, () => memoryTransport(channel))]),
  ),
  'one file': sending(picture),
  [`a file every ${EACH}`]: sending(many(() => picture(EACH))),
  'code as a file': sending(tokensOf(SHAPES.fence), { longCode: 'file' }),
  'the rest as a file': sending(prose, { maxMessages: 2 }),
  'a data: image': sending(dataImage),
  [`a source every ${EACH}`]: sending(cited),
  'a check for loops': sending(numbered, { loops: 'stop' }),
  'a loop': sending(prose, { loops: 'stop' }),
  replaceText: sending(mixed, { filter: replaceText('ferry', 'boat') }),
  'replaceText, a pattern in code too': sending(mixed, { filter: replaceText(/sk-\w{8,}/, '…', { inCode: true }) }),
  'no rules for reading': sending(mixed, { reading: 'commonmark' }),
  onEvent: sending(mixed, { onEvent: () => {} }),
  [`a step every ${EACH}`]: sending(steps, { draft: { status: 'steps' } }),
  [`an approval every ${EACH}`]: sending(approvals, { approval: ({ name }) => ({ text: `Run ${name}?`, buttons }) }),
  [`buttons every ${EACH}`]: sending(many(() => [{ type: 'buttons', buttons }])),
  'albums with captions': sending(album),
  [`an attached image every ${EACH}`]: sending(images, { attach: { image: () => captioned } }),
  transform: sending(prose, { transform }),
  'transform, async': sending(prose, { transform: async (text) => transform(text) }),
  'transform, blocks': sending(prose, { transform, mode: 'blocks' }),
  ...Object.fromEntries(
    (['allow', 'wait', 'interrupt'] as const).map((overlap) => [
      `replies of ${EACH}, ${overlap}`,
      takingTurns(overlap),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(TRANSPORTS).map(([name, chat]) => [`Markdown, transport for ${name}`, sending(mixed, {}, chat)]),
  ),
  'formulas, transport for telegram, rich': sending(formulas, {}, TRANSPORTS['telegram, rich']),
  'table, transport for telegram, rich': sending(table, {}, TRANSPORTS['telegram, rich']),
  'table, transport for matrix': sending(table, {}, TRANSPORTS.matrix),
  'one file, transport for teams': sending(picture, {}, TRANSPORTS.teams),
};
