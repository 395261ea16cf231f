import { DocumentReader } from '../markdown/document/documentReader.js';
import { readingOf } from '../markdown/rules/index.js';
import type { Rendering } from '../markdown/split/passage.js';
import type { Piece } from '../markdown/write/piece.js';
import { writePiece } from '../markdown/write/writePiece.js';
import { ChannelError, isVisible, type Content, type CutReason, type RenderContext } from '../model/index.js';
import { refuse } from '../support/options.js';
import { countLines } from '../support/text.js';
import type { ChunkSettings } from './options.js';

/** Draws the pieces of one text for a channel, and weighs them against its limits. */
export class ChannelRendering implements Rendering {
  private readonly context: RenderContext;
  private documents: DocumentReader | undefined;

  constructor(private readonly settings: ChunkSettings) {
    this.context = { tables: settings.tables, math: settings.math, reading: settings.reading, cache: new Map() };
  }

  draw(source: Piece | string): Content {
    const { render, id } = this.settings.channel;
    try {
      if (typeof source === 'string') return render(source, this.context);
      if (!render.write) return render(writePiece(source), this.context);
      return render.write(
        (this.documents ??= new DocumentReader(readingOf(this.settings.reading))).read(source),
        this.context,
      );
    } catch (error) {
      throw new ChannelError(id, error);
    }
  }

  load(content: Content): number {
    const { channel, textChunkLimit, maxLinesPerMessage } = this.settings;
    let load: number;
    try {
      load = channel.measure(content) / textChunkLimit;
      if (maxLinesPerMessage < Infinity) load = Math.max(load, countLines(content.text) / maxLinesPerMessage);
      for (const cap of channel.caps) load = Math.max(load, cap.measure(content) / cap.max);
    } catch (error) {
      throw new ChannelError(channel.id, error);
    }
    return load >= 0 ? load : refuse(`What the measures of ${channel.id} return`, 'a number, 0 or more', load);
  }

  tightest(content: Content): CutReason {
    const { channel, textChunkLimit, maxLinesPerMessage } = this.settings;
    const loads: [number, CutReason][] = [
      [channel.measure(content) / textChunkLimit, { by: 'textChunkLimit', limit: textChunkLimit }],
      ...channel.caps.map(({ name, max, measure }): [number, CutReason] => [
        measure(content) / max,
        { by: 'cap', ...(name && { cap: name }), limit: max },
      ]),
    ];
    if (maxLinesPerMessage < Infinity)
      loads.push([
        countLines(content.text) / maxLinesPerMessage,
        { by: 'maxLinesPerMessage', limit: maxLinesPerMessage },
      ]);
    return loads.reduce((most, next) => (next[0] > most[0] ? next : most))[1];
  }

  /** What would be sent, if it shows anything and keeps to the limits. */
  sendable(source: Piece | string): Content | undefined {
    const content = this.draw(source);
    return isVisible(content) && this.load(content) <= 1 ? content : undefined;
  }
}
