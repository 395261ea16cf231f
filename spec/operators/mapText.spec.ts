import { delay, from, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { finalAnswerOnly, mapText, markdown, streamReply } from '../../index.js';
import { replyStages } from '../../operators/replyStages.js';
import { collect, delta, expectMarbles, texts } from '../support/marbles.js';

const shout = (text: string) => text.toUpperCase();
const slowly = mapText((text) => of(shout(text)).pipe(delay(2)), { minChars: 0 });
const values = {
  a: 'One.',
  b: '\n\nTwo',
  X: delta('ONE.\n\n'),
  Y: delta('TWO\n\n'),
  R: { type: 'reasoning_delta', text: '…' },
};

describe('mapText', () => {
  it('changes each passage once it is whole', () =>
    expectMarbles(mapText(shout, { minChars: 0 }), { source: '-a-b---|', result: '---X---(Ytm|)', values }));
  it('keeps events behind the text before them', () =>
    expectMarbles(slowly, { source: '-as-------|', result: '----(Xts)-(m|)', values }));
  it('hands on the text before an error', () => expectMarbles(slowly, { source: '-a#', result: '----(Xtm#)', values }));
  it('drops a passage that is reset meanwhile', () =>
    expectMarbles(slowly, { source: '-abv--|', result: '----v-(m|)', values }));
  it('says only that the model reasons', () => expectMarbles(slowly, { source: '-rr|', result: '-R-(m|)', values }));
});

describe.for(['draft', 'blocks', 'final'] as const)('transform in %s mode', (mode) => {
  const updates = (inputs, transform) =>
    collect(from<any>(inputs).pipe(streamReply(markdown, { mode, transform, draft: { status: true, throttleMs: 0 } })));

  it('shows nothing that has not passed, and keeps the layout', () => {
    const text = `${'A secret here. '.repeat(20).trim()}\n\n1. one\n\n2. secret\n\n\`\`\`\n${'secret\n\n'.repeat(150)}x\n\`\`\``;
    const { values: all } = updates(`<think>secret</think>${text}`, (block) => block.replaceAll('secret', 'x'));
    expect(texts(all).join()).not.toContain('sec');
    expect(all.at(-1)?.text).toBe(text.replaceAll('secret', 'x'));
  });

  it('shows nothing if it throws', () => {
    const error = new Error('Flagged');
    const flag = () => {
      throw error;
    };
    expect(updates('Bad words', flag)).toEqual({ values: [], error });
  });

  it('is among the stages, after the filter', () => {
    const stages = replyStages(
      { channel: markdown, chat: 'private' },
      { mode, transform: shout, filter: finalAnswerOnly() },
    );
    expect(stages.map(({ name }) => name).join()).toMatch(/requireAnswer,filter,mapLabels,mapText,citeSources,/);
  });
});
