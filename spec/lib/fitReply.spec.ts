import { describe, expect, it } from 'vitest';
import { defineChannel } from '../../lib/model/channel.js';
import { fitReply } from '../../lib/reply/fitReply.js';

const roomy = defineChannel({ id: 'roomy', textChunkLimit: 4000 });
const busy = defineChannel({ id: 'busy', textChunkLimit: 2000, coalesceMinChars: 1500 });

describe('fitReply', () => {
  it('fills in every option for a private chat', () => {
    const chunk = {
      textChunkLimit: 4000,
      math: 'unicode',
      maxLinesPerMessage: Infinity,
      tables: 'code',
      chunkMode: 'length',
    };
    const breaks = { maxCodeChars: 4000, breakPreference: 'paragraph' };
    expect(fitReply(roomy)).toEqual({
      mode: 'draft',
      blocks: { minChars: 800, maxChars: 1200, ...breaks, breakOn: 'text_end' },
      coalesce: { minChars: 800, maxChars: 4000, idleMs: 1000, maxWaitMs: 5000 },
      chunk,
      draft: {
        ...chunk,
        mode: 'partial',
        firstChars: 0,
        throttleMs: 1000,
        status: false,
        blocks: { minChars: 200, maxChars: 800, ...breaks },
      },
    });
  });

  it.for([
    [
      'makes blocks and merges larger in a group',
      { channel: roomy, chat: 'group' },
      {},
      { blocks: { minChars: 1200, maxChars: 1800 }, coalesce: { minChars: 1200 } },
    ],
    ["merges to the channel's own minimum", busy, {}, { coalesce: { minChars: 1500, maxChars: 2000 } }],
    ['stops that at the limit in a group', { channel: busy, chat: 'group' }, {}, { coalesce: { minChars: 2000 } }],
    ["else merges to the block's minimum", roomy, { blocks: { minChars: 50 } }, { coalesce: { minChars: 50 } }],
    [
      'keeps every size within a lowered limit',
      busy,
      { chunk: { textChunkLimit: 600 } },
      {
        blocks: { minChars: 400, maxChars: 600, maxCodeChars: 600 },
        coalesce: { minChars: 600, maxChars: 600 },
        draft: { textChunkLimit: 600, blocks: { maxChars: 600 } },
      },
    ],
    [
      'leaves given sizes alone, and moves the defaults that they cross',
      { channel: busy, chat: 'group' },
      { blocks: { maxChars: 3000 }, coalesce: { minChars: 2500 } },
      { blocks: { maxChars: 3000, maxCodeChars: 3000 }, coalesce: { minChars: 2500, maxChars: 2500 } },
    ],
    [
      'lets draft options win over chunk options, unless undefined',
      roomy,
      { chunk: { textChunkLimit: 600, tables: 'bullets' }, draft: { textChunkLimit: 300, tables: undefined } },
      { chunk: { textChunkLimit: 600 }, draft: { textChunkLimit: 300, tables: 'bullets' } },
    ],
  ] as const)('%s', ([, target, options, expected]) => {
    expect(fitReply(target, options)).toMatchObject(expected);
  });

  it.for([1, 2, 800, 1200, Infinity])('gives options that it takes unchanged, at a limit of %d', (textChunkLimit) => {
    const fitted = fitReply(busy, { chunk: { textChunkLimit } });
    expect(fitReply(busy, fitted)).toEqual(fitted);
  });
});
