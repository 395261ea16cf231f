import { describe, expect, it } from 'vitest';
import { chunkLimit, defineChannel, measuresSource } from '../../lib/model/channel.js';
import type { Content } from '../../lib/model/messages.js';

const minimal = { id: 'pager', textChunkLimit: 100 };
const render = (markdown: string) => ({ text: markdown.toUpperCase() });
const measure = ({ text }: Content) => Buffer.byteLength(text);

describe('defineChannel', () => {
  it('needs only a name and a limit', () => {
    expect(defineChannel(minimal)).toMatchObject({
      ...minimal,
      platformLimit: Infinity,
      maxLinesPerMessage: Infinity,
      tables: 'code',
      livePreview: true,
      caps: [],
    });
  });

  it('sends Markdown as written by default, measured in UTF-16 code units', () => {
    const channel = defineChannel(minimal);
    const content = channel.render('**😀**', { tables: 'code' });
    expect([content, channel.measure(content)]).toEqual([{ text: '**😀**' }, 6]);
  });

  it('keeps all that it is given', () => {
    const definition = {
      ...minimal,
      platformLimit: 100,
      unit: 'digit',
      coalesceMinChars: 10,
      maxLinesPerMessage: 1,
      tables: 'bullets',
      livePreview: false,
      render,
      measure,
      caps: [{ max: 3, measure }],
    } as const;
    expect(defineChannel(definition)).toEqual(definition);
  });

  it('gives a channel that cannot be changed, since every reply shares it', () => {
    expect(() => Object.assign(defineChannel(minimal), { textChunkLimit: 1 })).toThrow(TypeError);
  });

  it.for([
    [{ id: '' }, 'id'],
    [{ id: undefined }, 'id'],
    [{ textChunkLimit: undefined }, 'textChunkLimit'],
    [{ textChunkLimit: 0 }, 'textChunkLimit'],
    [{ platformLimit: 99 }, 'textChunkLimit'],
    [{ platformLimit: NaN }, 'platformLimit'],
    [{ maxLinesPerMessage: 0 }, 'maxLinesPerMessage'],
    [{ tables: 'html' }, 'tables'],
    [{ livePreview: 'yes' }, 'livePreview'],
    [{ render: 'html' }, 'render'],
    [{ measure: 'bytes' }, 'measure'],
    [{ caps: [{ max: -1, measure }] }, 'caps.max'],
    [{ caps: [{ max: 1 }] }, 'caps.measure'],
  ] as const)('refuses %o, naming %s', ([change, name]) => {
    expect(() => defineChannel({ ...minimal, ...change } as never)).toThrow(new RegExp(`^${name} must be`));
  });
});

describe('measuresSource', () => {
  it('holds for a channel with the defaults, and for one derived from it', () => {
    const channel = defineChannel(minimal);
    expect([channel, defineChannel({ ...channel, textChunkLimit: 50 })].map(measuresSource)).toEqual([true, true]);
  });

  it.for([{ render }, { measure }, { caps: [{ max: 3, measure }] }])('does not hold with %o', (change) => {
    expect(measuresSource(defineChannel({ ...minimal, ...change }))).toBe(false);
  });
});

describe('chunkLimit', () => {
  it("allows the platform's limit and no more", () => {
    const platform = { id: 'pager', platformLimit: 160 };
    expect(chunkLimit(160, platform)).toBe(160);
    expect(() => chunkLimit(161, platform)).toThrow('textChunkLimit must be at most 160, the limit of pager');
  });
});
