import { endOf } from '../markdown/parse/line.js';
import { readingOf } from '../markdown/rules/index.js';
import { Splitter } from '../markdown/split/splitter.js';
import { escapeMarkdown } from '../markdown/write/escape.js';
import { withoutLastWord } from '../markdown/write/finishedLook.js';
import { pieceOf } from '../markdown/write/piece.js';
import { defineChannel, entitiesWithin, isVisible, toContent } from '../model/index.js';
import type { Alternatives, Channel, Content, Message, Update } from '../model/index.js';
import { marksWriter, PLAIN } from '../render/marks/marksWriter.js';
import { renderWith } from '../render/renderWith.js';
import { WORD_JOINER } from '../render/text.js';
import { chunk, chunkBounds } from './chunker.js';
import { textBehind } from './textBehind.js';
import { chunkSettings, withReading, type ChunkSettings } from './options.js';
import { originOf } from './origin.js';
import { ChannelRendering } from './rendering.js';

/** A platform that refuses less than this as too long means something else. */
const SHORTEST_TO_CUT = 64;
const SMALLER_SHARE = 0.6;

const MAYBE_LIVE = /<@[^<>\s]+>|(?<![\w/])[@/]\w+\/?/g;

/** Breaks up the mentions and commands that only markup kept from working. */
const defuse = (text: string, isLive = (_word: string) => true): string =>
  text.replace(MAYBE_LIVE, (word) => (isLive(word) ? word.replace(/[@/]/, `$&${WORD_JOINER}`) : word));

/** A word is live if the channel would not send it as it is. The rest is left fit to copy. */
function writePlain(markdown: string, settings: ChunkSettings): string {
  const rendering = new ChannelRendering(settings);
  const escape = (text: string): string =>
    defuse(text, (word) => {
      const { text: sent, entities } = rendering.draw(escapeMarkdown(word));
      return entities !== undefined || sent.replaceAll('\\', '') !== word;
    });
  const render = renderWith(marksWriter({ ...PLAIN, escape, codeBlock: escape }));
  return render(markdown, { tables: 'bullets', math: settings.math, reading: settings.reading }).text;
}

/** An update that a user's operator made or changed has no Markdown behind it, so it is cut as the text that it is. */
const textSettings = (): ChunkSettings => chunkSettings(defineChannel({ id: 'text', textChunkLimit: Infinity }), {});

export function alternativesTo(update: Update, channel: Channel): Alternatives {
  const known = originOf(update);
  const origin = known?.channel === channel.id ? known : undefined;
  const markdown = origin?.markdown ?? update.text;
  const settings = origin
    ? withReading(chunkSettings(channel, { tables: origin.tables, math: origin.math }), origin.reading)
    : textSettings();
  return {
    smaller() {
      if (update.text.length < SHORTEST_TO_CUT) return [];
      const smaller = { ...settings, textChunkLimit: Math.ceil(settings.channel.measure(update) * SMALLER_SHARE) };
      const messages = !origin && update.entities ? slices(update, smaller) : chunk(markdown, smaller);
      return messages.length > 1 ? messages : [];
    },
    asText() {
      const code = textBehind(update);
      return code === undefined ? [] : chunk(code, origin ? settings : chunkSettings(channel, {}));
    },
    plain() {
      const { entities: _entities, ...content } = toContent(update);
      const text = origin ? writePlain(markdown, settings) : spelledOut(update);
      return {
        ...content,
        type: 'message',
        text,
        ...(update.type === 'message' && update.file && { file: update.file }),
      };
    },
    settled() {
      if (update.type === 'draft' && update.status) return '';
      const reading = readingOf(settings.reading);
      const { text } = new ChannelRendering(settings).draw(withoutLastWord(pieceOf(markdown, reading), reading));
      let length = 0;
      while (length < text.length && text[length] === update.text[length]) length += 1;
      return text.slice(0, length).trimEnd();
    },
  };
}

/** Cuts text where the splitter would, and shares its entities out. */
function slices({ text, entities = [] }: Content, settings: ChunkSettings): Message[] {
  const messages: Message[] = [];
  let start = 0;
  new Splitter(chunkBounds(settings, new ChannelRendering(settings)), (_, { lines, after }) => {
    const part = text.slice(start, after ? Math.max(...lines.map(endOf)) : undefined).trimEnd();
    const inside = entitiesWithin(entities, start, part.length);
    messages.push({ type: 'message', text: part, ...(inside.length > 0 && { entities: inside }) });
    start = text.length - text.slice(start + part.length).replace(/^\s*\n|^ +/, '').length;
  }).end(text);
  return messages.filter(isVisible);
}

function spelledOut({ text, entities = [] }: Content): string {
  return entities
    .toSorted((a, b) => b.offset - a.offset)
    .reduce((plain, { type, offset, length, url }) => {
      if (url === undefined && type !== 'code' && type !== 'pre') return plain;
      const shown = defuse(plain.slice(offset, offset + length)) + (url === undefined ? '' : ` (${url})`);
      return plain.slice(0, offset) + shown + plain.slice(offset + length);
    }, text);
}
