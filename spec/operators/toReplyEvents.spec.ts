import { of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { toReplyEvents } from '../../operators/toReplyEvents.js';
import { collect, delta, events, expectMarbles } from '../support/marbles.js';
import { replyInputCases, stockCases } from './stockCases.js';

const values = { a: 'One', b: delta('Two'), e: '', o: delta(''), A: delta('One'), B: delta('Two') };

describe('toReplyEvents', () => {
  stockCases(toReplyEvents(), ['One', 'Two'], [values.A, values.B, events.t, events.m]);
  replyInputCases(toReplyEvents(), (event) => (event.type === 'text_delta' ? event.text : ''));

  it('turns strings into events, and ends the text and the message on completion', () =>
    expectMarbles(toReplyEvents(), {
      source: '-a-b-|',
      result: '-A-B-(tm|)',
      values,
    }));

  it('ends the text and the message before an error', () =>
    expectMarbles(toReplyEvents(), {
      source: '-a-#',
      result: '-A-(um#)',
      values,
    }));

  it('adds nothing to a reply that is explicit already', () =>
    expectMarbles(toReplyEvents(), {
      source: '-r-a-t-s-m-f-b-t-m-|',
      result: '-r-A-t-s-m-f-B-t-m-|',
      values,
    }));

  it('ends the text before a tool starts', () =>
    expectMarbles(toReplyEvents(), {
      source: '-a-s----f-b-|',
      result: '-A-(ts)-f-B-(tm|)',
      values,
    }));

  it('ends the text before the message ends', () =>
    expectMarbles(toReplyEvents(), {
      source: '-a-m----|',
      result: '-A-(tm)-|',
      values,
    }));

  it('lets reasoning pass without ending the text', () =>
    expectMarbles(toReplyEvents(), {
      source: '-a-r-b-|',
      result: '-A-r-B-(tm|)',
      values,
    }));

  it('drops empty text, and a text_end that follows no text', () =>
    expectMarbles(toReplyEvents(), {
      source: '-e-o-t-a-t-t-|',
      result: '-------A-t---(m|)',
      values,
    }));

  it("does not take a tool's result for the start of a message", () =>
    expectMarbles(toReplyEvents(), {
      source: '-s-m-f-|',
      result: '-s-m-f-|',
      values,
    }));

  it('leaves no half of a surrogate pair at the length limit', () => {
    const result = collect(of('x'.repeat(999_999), '😀').pipe(toReplyEvents()));
    expect(result.values.slice(1)).toEqual([events.u, events.m]);
  });
});
