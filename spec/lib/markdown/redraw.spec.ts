import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { discord, markdown, slack, telegram } from '../../../index.js';
import { messageSplitter } from '../../../lib/chunks/chunker.js';
import { chunkSettings } from '../../../lib/chunks/options.js';
import { ChannelRendering } from '../../../lib/chunks/rendering.js';
import { GrowingMessage } from '../../../lib/drafts/growingMessage.js';
import { Rescanner } from '../../../lib/markdown/parse/rescanner.js';
import { readingOf } from '../../../lib/markdown/rules/index.js';
import { finishedLook } from '../../../lib/markdown/write/finishedLook.js';
import { repair } from '../../../lib/markdown/write/repair.js';
import { toContent, type Content } from '../../../lib/model/index.js';
import { looseReply, replyWithTex, RUNS, slice, tokenSizes } from '../../support/arbitraries.js';

const REPLIES = {
  'a narrow table that widens': `| a | n |\n|---|--:|\n| 雨 | 1 |\n| longer | 22 |\n| b | 333 |\n| ${'wide '.repeat(9)}| 4 |\n| c | 5 |`,
  'a table whose empty column fills': `> | name | ${'note '.repeat(9)}| n |\n> |-|-|-|\n> | **a** | | 1 |\n> | b | | 2 |\n> | c | *x* | 3 |`,
  'nested lists':
    '1. **one**\n   - a $x^2$\n   - b\n     - `c`\n     - d\n\n   > e\n   >\n   > f\n2. two\n   - [x] g\n   - h',
  'code blocks': '```js\n\nlet a;\n\n\tlet b;\n```\n\n- ```\n  c\n  d\n  ```',
};

describe.each([telegram, slack, discord])('a draft for $id', (channel) => {
  it.each(Object.entries(REPLIES))('reuses nothing stale in %s', (_, reply) => {
    const settings = chunkSettings(channel, {});
    const message = new GrowingMessage(settings, undefined, () => {});
    let drafts = 0;
    for (const character of reply) {
      message.write(character);
      const draft = message.redraw();
      if (!draft) continue;
      drafts += 1;
      expect(toContent(draft)).toEqual(new ChannelRendering(settings).draw(draft.origin.markdown));
    }
    expect(drafts).toBeGreaterThan(3);
  });
});

it.each([telegram, markdown])('a redraw for $id shows what drawing afresh would', (channel) => {
  const settings = chunkSettings(channel, {});
  fc.assert(
    fc.property(fc.oneof(replyWithTex, looseReply), tokenSizes, (reply, sizes) => {
      let shown: Content | undefined;
      const message = new GrowingMessage(settings, undefined, () => (shown = undefined));
      const plain = messageSplitter(settings, new ChannelRendering(settings), () => {});
      let quietFor = 0;
      for (const token of slice(reply, sizes)) {
        message.write(token);
        plain.write(token);
        const draft = message.redraw();
        if (draft) shown = toContent(draft);
        quietFor = draft ? 0 : quietFor + token.length;
        const fresh = new ChannelRendering(settings).sendable({
          ...finishedLook(plain.held(), readingOf()),
          source: undefined,
        });
        // After longer, redraws back off.
        if (fresh && quietFor < 32) expect(shown).toEqual(fresh);
      }
    }),
    RUNS,
  );
});

describe('repair', () => {
  it('does not look again for each tag that hiding another leaves open', () => {
    expect(repair(`a${'<ul>'.repeat(20_000)}b`, new Rescanner(readingOf()))).toMatch(/^a.*b$/);
  });
});
