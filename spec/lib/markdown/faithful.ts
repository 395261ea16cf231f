import fc from 'fast-check';
import { chunkText } from '../../../index.js';
import { RULES } from '../../../lib/markdown/rules/table.js';
import { reply, replyWithTex } from '../../support/arbitraries.js';
import { damage } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';
import { isAgreed } from './agreed.js';
import { asCommonMark, asMeant, nodesOf, parseAsMeant, withFormulas } from './meant.js';
import { roomFor, underlinedIn } from './room.js';
import { blocks, chunks, escaping, texts } from './run.js';

/** The rules that the judge can be taught. With the others on, the reader is held against itself. */
const JUDGED = ['formula', 'displayFormula', 'cjkEmphasis', 'extraCells'];

export const READINGS = {
  commonmark: { reading: 'commonmark', text: reply, read: asCommonMark, parse: (text) => asCommonMark(text).tree },
  'only the rules for formulas': {
    reading: { off: Object.keys(RULES).filter((name) => !JUDGED.includes(name)) },
    // A stray `\[` would open a formula that the judge does not know.
    text: replyWithTex.map((text) => text.replaceAll(/\\\[(?! x =|\nx\^2|\n[> ]+x\^2)/g, '\\]')),
    read: asMeant,
    parse: parseAsMeant,
  },
};

/** A reply and one way to split it, at a limit that is `spare` above what its markup needs. */
export const trialFor = (name: string) =>
  fc.record({
    name: fc.constant(name),
    text: READINGS[name].text as fc.Arbitrary<string>,
    spare: fc.oneof(fc.nat(20), fc.nat(200)),
    way: fc.noBias(fc.constantFrom('chunks', 'lines', 'bytes', 'paragraph', 'newline', 'sentence')),
    chunkMode: fc.constantFrom('length', 'newline'),
    // A fence or a table needs three lines.
    lines: fc.integer({ min: 3, max: 10 }),
    minPercent: fc.nat(100),
  });
type Trial = ReturnType<typeof trialFor> extends fc.Arbitrary<infer T> ? T : never;

const TALLEST_FORMULA = 5;

/** The rest of such a row may have no cell too many, which is all that makes a pipe text. */
const hasShortRowWithPipe = (tree: Node): boolean =>
  nodesOf(tree)
    .flatMap((node) =>
      node.type === 'table' ? node.children.filter((row) => row.children.length < node.align!.length) : [],
    )
    .flatMap(nodesOf)
    .some((node) => 'value' in node && withFormulas(node.value).includes('|'));

/** The limit for a trial, or nothing if parsers differ on its reply or the docs exempt it. It sees only the input. */
export function limitFor({ name, text, spare, way }: Trial): number | undefined {
  const { source, tree } = READINGS[name].read(text);
  const isStrict = name === 'commonmark';
  if (!isAgreed(source, tree, isStrict) || (!isStrict && hasShortRowWithPipe(tree))) return undefined;
  // No code unit takes more than three bytes, escaped or not.
  return (way === 'bytes' ? 3 : 1) * roomFor(source, tree) + spare;
}

const EARLY_BREAKS = { newline: /\n/, sentence: /\n|[\p{Sentence_Terminal}…]./u };

/** An early cut cannot wait to see whether an underline follows. So if a heading has such a break, the cuts are by paragraphs. */
function wayFor({ name, text, way }: Trial) {
  if (!(way in EARLY_BREAKS)) return way;
  const { source, tree } = READINGS[name].read(text);
  return underlinedIn(source, tree).some((heading) => EARLY_BREAKS[way].test(heading)) ? 'paragraph' : way;
}

function split({ name, text, way, chunkMode, lines, minPercent }: Trial, limit: number) {
  const { reading } = READINGS[name];
  if (way === 'bytes') {
    const sent = texts(chunkText(text, escaping, { textChunkLimit: limit, chunkMode, reading }));
    const pieces = sent.map((message) => message.replaceAll(/\\(.)/g, '$1'));
    return { pieces, over: sent.find((message) => Buffer.byteLength(message) > limit) };
  }
  const most = way === 'lines' ? Math.max(lines, /(?:\$\$|\\\[)\n/.test(text) ? TALLEST_FORMULA : 0) : undefined;
  const pieces =
    way === 'chunks' || way === 'lines'
      ? chunks(text, limit, { chunkMode, maxLinesPerMessage: most, reading })
      : blocks([text], {
          minChars: Math.floor((limit * minPercent) / 100),
          maxChars: limit,
          breakPreference: way,
          reading,
        });
  return {
    pieces,
    over: pieces.find((piece) => piece.length > limit || piece.split('\n').length > (most ?? Infinity)),
  };
}

/** What is wrong with a trial's split, if anything. */
export function faultOf(given: Trial, limit: number): string | undefined {
  const { pieces, over } = split({ ...given, way: wayFor(given) }, limit);
  const fault =
    over === undefined
      ? damage(given.text, pieces, READINGS[given.name].parse)
      : `${JSON.stringify(over)} is too large`;
  return fault && `${fault}, at limit ${limit}: ${JSON.stringify(pieces)}`;
}
