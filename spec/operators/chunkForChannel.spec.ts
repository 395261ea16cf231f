import { of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown } from '../../channels/markdown/channel.js';
import { defineChannel } from '../../lib/model/channel.js';
import { chunkForChannel } from '../../operators/chunkForChannel.js';
import { block, collect, expectMarbles, lastBlock, message, texts } from '../support/marbles.js';
import { blockInputCases, refusalCases, stockCases } from './stockCases.js';

const chunk = (text: string, ...settings: Parameters<typeof chunkForChannel>) =>
  texts(collect(of(block(text)).pipe(chunkForChannel(...settings))).values);

const pager = defineChannel({ id: 'pager', textChunkLimit: 10, platformLimit: 20 });
const values = {
  a: block('One.'),
  b: lastBlock('Two.'),
  c: block('One.\n\nTwo.\n\nSix.'),
  e: block(' \n'),
  A: message('One.'),
  B: message('Two.'),
  C: message('Six.'),
  D: message('One.\n\nTwo.'),
};

describe('chunkForChannel', () => {
  stockCases(chunkForChannel(pager), [values.c, values.a], [values.D, values.C, values.A]);
  blockInputCases(chunkForChannel(markdown));

  it('never holds or merges blocks', () =>
    expectMarbles(chunkForChannel(markdown), {
      source: '-ab-a-#',
      result: '-AB-A-#',
      values,
    }));

  it("fills messages up to the channel's limit", () =>
    expectMarbles(chunkForChannel(pager), {
      source: '-c----a-|',
      result: '-(DC)-A-|',
      values,
    }));

  it('makes a message of each paragraph in newline mode', () =>
    expectMarbles(chunkForChannel(markdown, { chunkMode: 'newline' }), {
      source: '-c-----|',
      result: '-(ABC)-|',
      values,
    }));

  it('sends nothing for a blank block', () =>
    expectMarbles(chunkForChannel(markdown), {
      source: '-e-a-|',
      result: '---A-|',
      values,
    }));

  it('counts a list, a table or a code block as one paragraph', () => {
    const paragraphs = ['- one\n\n- two', '| a |\n|---|\n| 1 |', '```\none\n\ntwo\n```', 'One\nTwo'];
    expect(chunk(paragraphs.join('\n\n'), markdown, { chunkMode: 'newline' })).toEqual(paragraphs);
  });

  it('keeps to the limit in newline mode too', () => {
    expect(chunk('Hi.\n\nIt rains. We stay.', pager, { chunkMode: 'newline' })).toEqual([
      'Hi.',
      'It rains.',
      'We stay.',
    ]);
  });

  it("lets textChunkLimit replace the channel's", () => {
    expect(chunk(values.c.text, pager, { textChunkLimit: 20 })).toEqual([values.c.text]);
  });

  it('keeps to the line limit of the channel, or of the options', () => {
    const twoLines = defineChannel({ ...markdown, maxLinesPerMessage: 2 });
    expect(chunk('a\nb\nc\nd', twoLines)).toEqual(['a\nb', 'c\nd']);
    expect(chunk('a\nb\nc\nd', twoLines, { maxLinesPerMessage: 3 })).toEqual(['a\nb\nc', 'd']);
  });

  it('counts the fences that it adds as lines', () => {
    expect(chunk('```\na\nb\n```', markdown, { maxLinesPerMessage: 3 })).toEqual(['```\na\n```', '```\nb\n```']);
  });

  describe("with a channel's own rendering", () => {
    it('emits what the channel renders, entities included', () => {
      const content = { text: 'Hi', entities: [{ type: 'bold', offset: 0, length: 2 }] };
      const result = of(block('**Hi**')).pipe(chunkForChannel(defineChannel({ ...pager, render: () => content })));
      expect(collect(result).values).toEqual([{ type: 'message', ...content }]);
    });

    it('measures text that grows when rendered', () => {
      const escaping = defineChannel({ ...pager, render: (text) => ({ text: text.replaceAll('&', '&amp;') }) });
      expect(chunk('a&b c&d', escaping)).toEqual(['a&amp;b', 'c&amp;d']);
    });

    it('keeps in one message a text that fits only when rendered', () => {
      const unmarked = defineChannel({ ...pager, render: (text) => ({ text: text.replaceAll('**', '') }) });
      expect(chunk('**One** **two**', unmarked)).toEqual(['One two']);
    });

    it("measures in the channel's unit", () => {
      const bytes = defineChannel({ ...pager, measure: ({ text }) => Buffer.byteLength(text) });
      expect(chunk('雨です。晴れ。', bytes, { textChunkLimit: 12 })).toEqual(['雨です。', '晴れ。']);
    });

    it("keeps to the channel's other caps", () => {
      const oneTag = defineChannel({
        ...markdown,
        caps: [{ max: 1, measure: ({ text }) => text.split('#').length - 1 }],
      });
      expect(chunk('See #a.\n\nSee #b.', oneTag)).toEqual(['See #a.', 'See #b.']);
    });

    it('tells the renderer how to show tables', () => {
      const telling = defineChannel({ ...pager, render: (_, { tables }) => ({ text: tables }) });
      expect([...chunk('a', telling), ...chunk('a', telling, { tables: 'bullets' })]).toEqual(['code', 'bullets']);
    });
  });

  refusalCases(
    (options) => chunkForChannel(pager, options),
    [
      [{ textChunkLimit: 0 }, 'textChunkLimit'],
      [{ textChunkLimit: 21 }, 'textChunkLimit'],
      [{ maxLinesPerMessage: NaN }, 'maxLinesPerMessage'],
      [{ tables: 'html' }, 'tables'],
      [{ chunkMode: 'word' }, 'chunkMode'],
    ],
  );

  it.for([undefined, 'discord', { textChunkLimit: 10 }])('refuses %o as a channel', (channel) => {
    expect(() => chunkForChannel(channel as never)).toThrow(/channel must be/);
  });
});
