import type { ChunkSettings } from '../lib/chunks/options.js';
import { sameContent, toContent, type Content, type Entity, type Update } from '../lib/model/index.js';
import { countLines } from '../lib/support/text.js';
import { lostText } from './lostText.js';

export interface ChannelProblem {
  readonly code:
    | 'over-limit'
    | 'empty'
    | 'ill-formed'
    | 'bad-entity'
    | 'lost-text'
    | 'impure-render'
    | 'bad-measure'
    | 'ping'
    | 'threw';
  /** The name of a built-in reply, or `replies[0]` and so on. */
  readonly reply: string;
  readonly message: string;
}

export type Problems = Generator<Omit<ChannelProblem, 'reply'>, void, void>;

const MARKUP = /[^\p{L}\p{M}\p{N}\s.,]/u;

const quote = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** The reply's first 1, 2, 4 and so on characters, and all of it. */
function beginnings(reply: string): string[] {
  const characters = Array.from(reply);
  const steps = Math.ceil(Math.log2(characters.length || 1)) + 1;
  return Array.from({ length: steps }, (_, step) => characters.slice(0, 2 ** step).join(''));
}

export function* renderProblems(reply: string, { channel, tables }: ChunkSettings): Problems {
  const shared = { tables, cache: new Map() };
  for (const markdown of beginnings(reply.replaceAll('\r', ''))) {
    const content = channel.render(markdown, shared);
    if (typeof content?.text !== 'string') {
      yield { code: 'ill-formed', message: `render must return { text: string }, but did not for ${quote(markdown)}.` };
    } else if (!sameContent(content, channel.render(markdown, { tables }))) {
      yield {
        code: 'impure-render',
        message: `render gave two results for ${quote(markdown)}. It must not depend on earlier calls, time or chance.`,
      };
    }
  }
}

export function* measureProblems(reply: string, settings: ChunkSettings): Problems {
  const { channel } = settings;
  const { entities: _entities, ...sample } = channel.render('a', settings);
  // A measure may count any of the content's strings.
  const strings = Object.entries(sample).filter(([, value]) => typeof value === 'string');
  const holding = (text: string): Content => ({
    ...sample,
    ...Object.fromEntries(strings.map(([key]) => [key, text])),
  });
  for (const [index, { measure }] of [channel, ...channel.caps].entries()) {
    const name = index === 0 ? 'measure' : `caps[${index - 1}].measure`;
    let least = 0;
    for (const text of beginnings(reply)) {
      const size = measure(holding(text));
      const fault = measureFault(size, measure(holding(text)), least);
      if (fault) yield { code: 'bad-measure', message: `${name} gave ${size} for ${quote(text)}. It must ${fault}.` };
      // A cap may count markup, which more text can undo: `***` is a rule until the fence around it closes.
      if (index === 0 || !MARKUP.test(text)) least = size;
    }
  }
  if (channel.measure(holding('long '.repeat(2000))) <= channel.measure(holding('a'))) {
    yield { code: 'bad-measure', message: 'measure gave no more for 10,000 characters than for one. It must grow.' };
  }
}

function measureFault(size: number, again: number, least: number): string | undefined {
  if (!Number.isFinite(size) || size < 0) return 'be a finite number, 0 or more';
  if (size !== again) return `be the same each time, but was then ${again}`;
  return size < least ? `not shrink as text is added, but was ${least} before` : undefined;
}

export function* updateProblems(
  update: Update,
  { channel, textChunkLimit, maxLinesPerMessage }: ChunkSettings,
): Problems {
  const { type, text, entities = [] } = update;
  const subject = `The ${type} ${quote(text)}`;
  const limits: [name: string, size: number, max: number][] = [
    ['textChunkLimit', channel.measure(update), textChunkLimit],
    ['maxLinesPerMessage', countLines(text), maxLinesPerMessage],
    ...channel.caps.map((cap, at): [string, number, number] => [`caps[${at}]`, cap.measure(update), cap.max]),
  ];
  for (const [name, size, max] of limits) {
    if (size <= max) continue;
    yield {
      code: 'over-limit',
      message: `${subject} measures ${size}, over the ${max} of ${name}. Leave room for what render adds.`,
    };
  }
  if (!text.isWellFormed()) {
    yield { code: 'ill-formed', message: `${subject} has half a surrogate pair. Work on whole code points.` };
  }
  for (const entity of entities) {
    if (liesWithin(text, entity)) continue;
    yield {
      code: 'bad-entity',
      message:
        `${subject} has a ${entity.type} entity at offset ${entity.offset} of length ${entity.length}. ` +
        `It must cover whole characters among the text's ${text.length} UTF-16 code units.`,
    };
  }
}

function liesWithin(text: string, { offset, length }: Entity): boolean {
  const isEdge = (at: number): boolean =>
    Number.isInteger(at) && at >= 0 && at <= text.length && (text.codePointAt(at - 1) ?? 0) <= 0xffff;
  return length > 0 && isEdge(offset) && isEdge(offset + length);
}

/** Every string of the content is searched, since a platform may read any of them, such as its HTML. */
export function* pingProblems(update: Update, pings: RegExp): Problems {
  for (const [field, value] of Object.entries(toContent(update))) {
    // Unlike `test`, `search` does not depend on where a global pattern last matched.
    const at = typeof value === 'string' ? value.search(pings) : -1;
    if (at < 0) continue;
    yield {
      code: 'ping',
      message: `The ${field} of a ${update.type} has a ping at ${quote(String(value).slice(at))}. render must defuse it.`,
    };
  }
}

export function* lossProblems(reply: string, messages: readonly Content[]): Problems {
  const lost = lostText(reply, messages);
  if (lost === undefined) return;
  yield messages.length === 0
    ? { code: 'empty', message: `Nothing is sent for ${quote(reply)}: render left nothing visible.` }
    : { code: 'lost-text', message: `The messages lack ${quote(lost)}. render must keep every word, in order.` };
}
