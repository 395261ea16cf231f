import { defineChannel, renderWith, tablesAsLists, type Channel, type Content } from '../../../lib/render/index.js';
import { telegram, writeClassic } from '../channel.js';
import type { TelegramContent } from './blocks.js';
import { sizeOf } from './size.js';
import { richBlocks } from './writer.js';

const CLASSIC_LIMITS = [
  { name: 'characters', max: telegram.platformLimit, measure: telegram.measure },
  ...telegram.caps,
];

export const fitsClassic = (content: Content): boolean =>
  CLASSIC_LIMITS.every(({ max, measure }) => measure(content) <= max);

/** Writes rich messages for as long as `isRich()`, and then classic ones. Each kind keeps to its own limits. */
export const richChannel = (isRich: () => boolean): Channel<TelegramContent> =>
  defineChannel<TelegramContent>({
    id: telegram.id,
    config: telegram.config,
    textChunkLimit: 32_000,
    platformLimit: 32_768,
    render: renderWith((document, context) => {
      const classic = writeClassic(document, context);
      const blocks = isRich() ? richBlocks(context.tables === 'bullets' ? tablesAsLists(document) : document) : [];
      // Telegram refuses a rich message with no content.
      return sizeOf(blocks).characters > 0 ? { ...classic, blocks } : classic;
    }),
    measure: ({ text, blocks }) => Math.max(text.length, sizeOf(blocks).characters),
    textCopies: ['blocks'],
    caps: [
      { name: 'blocks', max: 500, measure: ({ blocks }) => sizeOf(blocks).blocks },
      // A longer string is cut in silence.
      { name: 'bytes', max: 35_000, measure: ({ blocks }) => sizeOf(blocks).bytes },
      ...CLASSIC_LIMITS.map(({ measure, ...cap }) => ({
        ...cap,
        measure: (content: TelegramContent) => (content.blocks ? 0 : measure(content)),
      })),
    ],
  });
