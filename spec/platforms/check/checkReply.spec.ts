import { expect, it } from 'vitest';
import { defineChannel } from '../../../index.js';
import * as platform from '../discord.js';
import { checkReply } from './checkReply.js';

const unrendered = { channel: defineChannel({ id: 'unrendered', textChunkLimit: 2000 }), platform };

it('reports broken rules and wrong text', () => {
  expect(checkReply('**Fine**', unrendered)).toEqual([]);
  expect(checkReply('@here &amp;', unrendered)).toEqual(['ping: "@here"', expect.stringMatching(/^wrong text/)]);
});

it('reports a rule that only a draft breaks', () => {
  const render = (text: string) => ({ text: text.endsWith('.') ? text : `${text} @here` });
  const subject = { channel: defineChannel({ id: 'pinging', textChunkLimit: 2000, render }), platform };
  expect(checkReply('Done.', subject)).toEqual(['in a draft, ping: "@here"']);
  expect(checkReply('Done.', subject, { drafts: false })).toEqual([]);
});
