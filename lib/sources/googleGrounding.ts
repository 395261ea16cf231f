import type { ReplyWriter } from './replyWriter.js';
import type { Loose, Maybe } from './types.js';

type Page = { uri: string; title: string };
export type Grounding = {
  groundingChunks: { web: Page; maps: Page; retrievedContext: Page }[];
  groundingSupports: { segment: { endIndex: number }; groundingChunkIndices: number[] }[];
};

export interface GroundedText {
  /** Call before the text of the chunk that holds `grounding`. */
  addGrounding(grounding: Loose<Grounding>): void;
  write(text: string): void;
  /** Lists the sources that found no place in the chunk. */
  endChunk(): void;
  endResponse(): void;
}

/**
 * Puts each source after the passage that it backs, whose end Gemini gives as an offset in UTF-8 bytes. Text never
 * waits for a source, so if the passage has already been emitted, as it mostly has, the source follows the whole text.
 */
export function groundedText(reply: ReplyWriter): GroundedText {
  const encoder = new TextEncoder();
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  /** Each chunk's pages continue the list of the chunks before it. */
  let pages: Maybe<Loose<Page>>[] = [];
  let unplaced = new Set<Maybe<Loose<Page>>>();
  let supports: { end: number; indices: readonly number[] }[] = [];
  /** Bytes are counted only when a source needs them. */
  let uncounted = '';
  let offset = 0;

  return {
    addGrounding({ groundingChunks, groundingSupports }) {
      const added = (groundingChunks ?? []).map(({ web, maps, retrievedContext }) => web ?? maps ?? retrievedContext);
      pages.push(...added);
      unplaced = new Set(added);
      supports = (groundingSupports ?? [])
        .map(({ segment, groundingChunkIndices }) => ({
          end: segment?.endIndex ?? 0,
          indices: groundingChunkIndices ?? [],
        }))
        .sort((a, b) => a.end - b.end);
    },
    write(text) {
      if (supports.length === 0) {
        uncounted += text;
        return reply.text(text);
      }
      offset += encoder.encode(uncounted).length;
      uncounted = '';
      let rest = encoder.encode(text);
      const start = offset;
      for (const { end, indices } of supports) {
        if (end <= start || end > offset + rest.length) continue;
        reply.text(decoder.decode(rest.subarray(0, end - offset), { stream: true }));
        rest = rest.subarray(end - offset);
        offset = end;
        for (const page of indices.map((index) => pages[index])) {
          unplaced.delete(page);
          reply.source(page?.uri, page?.title);
        }
      }
      reply.text(decoder.decode(rest));
      offset += rest.length;
    },
    endChunk() {
      for (const page of unplaced) reply.lateSource(page?.uri, page?.title);
      unplaced.clear();
      supports = [];
    },
    endResponse() {
      pages = [];
      uncounted = '';
      offset = 0;
    },
  };
}
