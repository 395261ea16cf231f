import { measuresSource } from '../model/channel.js';
import type { RenderContext } from '../model/channel.js';
import { countLines } from '../support/text.js';
import { isVisible } from '../model/content.js';
import { Rank } from '../markdown/parse/line.js';
import { lookaheadFor } from '../markdown/split/passage.js';
import type { Bounds } from '../markdown/split/passage.js';
import { Splitter } from '../markdown/split/splitter.js';
import { refuse } from '../support/options.js';
import type { Content, Message } from '../model/messages.js';
import type { ChunkSettings } from './options.js';

/** Turns one text into a channel's messages: a splitter whose bounds are the channel's limits on what is sent. */
export class Chunker {
  readonly splitter: Splitter;
  private readonly context: RenderContext;
  private rendered: { markdown: string; content: Content } | undefined;

  constructor(
    private readonly chunking: ChunkSettings,
    emit: (message: Message) => void,
  ) {
    const { channel, textChunkLimit, maxLinesPerMessage, tables, chunkMode } = chunking;
    const bounds: Bounds = {
      maxChars: textChunkLimit,
      maxCodeChars: textChunkLimit,
      maxLines: maxLinesPerMessage,
      // A preview stands still meanwhile. Only Markdown cut by lines is likely to be cut inside a long heading.
      lookahead: lookaheadFor(textChunkLimit, measuresSource(channel) && maxLinesPerMessage < Infinity ? 1200 : 200),
      early: chunkMode === 'newline' ? { minChars: 0, rank: Rank.block } : undefined,
      load: measuresSource(channel) ? undefined : (markdown) => this.load(this.render(markdown)),
    };
    this.context = bounds.load ? { tables, cache: new Map() } : { tables };
    this.splitter = new Splitter(bounds, (markdown) => {
      const content = this.render(markdown);
      if (isVisible(content)) emit({ type: 'message', ...content });
    });
  }

  /** What would be sent for some Markdown, if it shows anything and keeps to the limits. */
  sendable(markdown: string): Content | undefined {
    const content = this.render(markdown);
    return isVisible(content) && this.load(content) <= 1 ? content : undefined;
  }

  private render(markdown: string): Content {
    if (this.rendered?.markdown !== markdown) {
      this.rendered = { markdown, content: this.chunking.channel.render(markdown, this.context) };
    }
    return this.rendered.content;
  }

  private load(content: Content): number {
    const { channel, textChunkLimit, maxLinesPerMessage } = this.chunking;
    let load = channel.measure(content) / textChunkLimit;
    if (maxLinesPerMessage < Infinity) load = Math.max(load, countLines(content.text) / maxLinesPerMessage);
    for (const cap of channel.caps) load = Math.max(load, cap.measure(content) / cap.max);
    return load >= 0 ? load : refuse(`What the measures of ${channel.id} return`, 'a number, 0 or more', load);
  }
}

export function chunk(markdown: string, chunking: ChunkSettings): Message[] {
  const { chunkMode, textChunkLimit, maxLinesPerMessage: most } = chunking;
  const messages: Message[] = [];
  const chunker = new Chunker(chunking, (message) => messages.push(message));
  chunker.splitter.splitAll(markdown, (rest) => {
    const mayFit =
      chunkMode === 'length' && rest.length <= textChunkLimit && (most === Infinity || countLines(rest, most) <= most);
    const content = mayFit && chunker.sendable(rest);
    if (content) messages.push({ type: 'message', ...content });
    return Boolean(content);
  });
  return messages;
}
