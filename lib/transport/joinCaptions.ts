import type { AlbumItem } from '../model/transport.js';

/** The captions of an album as one text, a paragraph each, for a platform whose message has one text for all its files. */
export const joinCaptions = (items: readonly AlbumItem[]): string =>
  items.flatMap(({ caption }) => caption?.text ?? []).join('\n\n');
