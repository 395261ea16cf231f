import { knownOptions } from '../support/knownOptions.js';
import { callback, choice, count, refuse, within, type Options } from '../support/options.js';
import type { Document } from './document.js';
import type { Content } from './messages.js';
import type { ReadingChoice } from './reading.js';

export const TABLE_STYLES = ['code', 'bullets'] as const;
export type TableStyle = (typeof TABLE_STYLES)[number];

export const MATH_STYLES = ['unicode', 'source'] as const;
export type MathStyle = (typeof MATH_STYLES)[number];

export interface RenderContext {
  /** The `reading` option. `renderWith` follows it, and a renderer that reads Markdown itself may. */
  readonly reading?: ReadingChoice | undefined;
  readonly tables: TableStyle;
  /** `unicode` if missing. With `source`, `renderWith` gives its writer each formula as plain text. */
  readonly math?: MathStyle;
  /** Shared by the renderings of one text, which often differ only near the end. A renderer may keep its work here. */
  readonly cache?: Map<unknown, unknown>;
}

/** Writes a document in some format. */
export type Writer<T> = (document: Document, context: RenderContext) => T;

/** Turns Markdown that stands alone into what a platform is sent. */
export interface Render<C extends Content = Content> {
  (markdown: string, context: RenderContext): C;
  /** The same from a document, where `renderWith` made it. */
  readonly write?: Writer<C>;
}

/** A limit beside the length, such as the number of links in a message. */
export interface Cap<C extends Content = Content> {
  /** What it counts, in the plural, such as `links`. A message that it cuts has this as `cut.cap`. */
  readonly name?: string | undefined;
  readonly max: number;
  measure(this: void, content: C): number;
}

/** What is particular to a channel in an OpenClaw configuration. */
export interface ChannelConfig {
  /** Its key under `channels`, where that is not its id. */
  readonly name?: string;
  /** Whether it has a preview unless the file says otherwise. */
  readonly previews?: boolean;
  /** The defaults of OpenClaw's that are not ours, as they would be written under that key. */
  readonly otherDefaults?: object;
}

/** What is special about a platform's messages. */
export interface Channel<C extends Content = Content> {
  /** The channel's name in a configuration and on the command line. */
  readonly id: string;
  /** The default size of a message, in the unit of `measure`. */
  readonly textChunkLimit: number;
  /** The platform's own limit, which no `textChunkLimit` may pass. */
  readonly platformLimit: number;
  readonly maxLinesPerMessage: number;
  /** `code` is the platform's own table, or else a grid in a code block. `bullets` is a list. */
  readonly tables: TableStyle;
  /** Whether a message can grow in place. */
  readonly livePreview: boolean;
  /** The least text worth a message of its own, on a platform where many small ones read badly. */
  readonly coalesceMinChars: number | undefined;
  readonly render: Render<C>;
  /** The size of a rendered message, in the platform's unit. */
  measure(this: void, content: C): number;
  /** What `measure` counts, in the singular, for showing a size. */
  readonly unit: string;
  readonly caps: readonly Cap<C>[];
  /** The fields of its content that hold the text a second time, such as `html`. They are dropped if only `text` is changed. */
  readonly textCopies?: readonly string[] | undefined;
  readonly config?: ChannelConfig | undefined;
}

export type ChannelDefinition<C extends Content = Content> = Pick<Channel, 'id' | 'textChunkLimit'> &
  Options<Channel<C>>;

const FIELDS = {
  id: true,
  textChunkLimit: true,
  platformLimit: true,
  maxLinesPerMessage: true,
  tables: true,
  livePreview: true,
  coalesceMinChars: true,
  render: true,
  measure: true,
  unit: true,
  caps: true,
  textCopies: true,
  config: true,
};

const asWritten = (markdown: string): Content => ({ text: markdown });
const codeUnits = (content: Content): number => content.text.length;

/** Whether a message's size is the length of its Markdown, which the splitter knows without rendering. */
export const measuresSource = (channel: Channel): boolean =>
  channel.render === asWritten && channel.measure === codeUnits && channel.caps.length === 0;

/**
 * Describes a platform. By default it is sent Markdown as written, measured in UTF-16 code units.
 *
 * @example
 * const irc = defineChannel({
 *   id: 'irc',
 *   textChunkLimit: 400,
 *   maxLinesPerMessage: 1,
 *   livePreview: false,
 *   measure: ({ text }) => new TextEncoder().encode(text).length,
 * });
 */
export function defineChannel<C extends Content = Content>(definition: ChannelDefinition<C>): Channel<C> {
  const { id, coalesceMinChars, caps = [], textCopies, config } = knownOptions(definition, FIELDS);
  if (typeof id !== 'string' || id === '') refuse('id', 'a name for the channel', id);
  if (textCopies !== undefined && !Array.isArray(textCopies))
    refuse('textCopies', 'an array of field names', textCopies);
  const platformLimit = count('platformLimit', definition.platformLimit ?? Infinity);
  return Object.freeze({
    id,
    textChunkLimit: chunkLimit(definition.textChunkLimit, { id, platformLimit }),
    platformLimit,
    maxLinesPerMessage: count('maxLinesPerMessage', definition.maxLinesPerMessage ?? Infinity),
    tables: choice('tables', definition.tables, TABLE_STYLES),
    livePreview: choice('livePreview', definition.livePreview, [true, false]),
    coalesceMinChars: coalesceMinChars === undefined ? undefined : count('coalesceMinChars', coalesceMinChars, 0),
    render: callback('render', definition.render ?? (asWritten as (markdown: string) => C)),
    measure: callback('measure', definition.measure ?? codeUnits),
    unit: definition.unit ?? 'character',
    caps: caps.map((cap) => within('caps', cap, checkCap)),
    textCopies,
    config:
      config &&
      within('config', config, (given) => knownOptions(given, { name: true, previews: true, otherDefaults: true })),
  });
}

function checkCap<C extends Content>(cap: Cap<C>): Cap<C> {
  const { name, max, measure } = knownOptions(cap, { name: true, max: true, measure: true });
  if (name !== undefined && typeof name !== 'string') refuse('name', 'a string, such as "links"', name);
  return { ...(name && { name }), max: count('max', max), measure: callback('measure', measure) };
}

export function chunkLimit(value: number, { id, platformLimit }: Pick<Channel, 'id' | 'platformLimit'>): number {
  if (count('textChunkLimit', value) <= platformLimit) return value;
  return refuse('textChunkLimit', `at most ${platformLimit}, the limit of ${id}`, value);
}
