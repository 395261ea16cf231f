// What a reader gets with a user's operator between two of ours.
import { concat, defer, from, map, NEVER, of, pipe, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import * as library from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { HARMLESS } from '../support/copies.js';
import { collect, events, texts } from '../support/marbles.js';

const { bufferBlocks, chunkForChannel, coalesceBlocks, deliver, dropSilentReply, finalAnswerOnly } = library;
const { hideReasoning, humanDelay, markdown, streamReply, telegram, wrapUp } = library;

const sent = (updates) => texts(collect(updates).values.filter(({ type }) => type !== 'draft'));

function stopped(inputs, operatorFor) {
  const stop = new AbortController();
  const end = defer(() => (stop.abort(), NEVER));
  return sent(concat(from(inputs), end).pipe(operatorFor(stop.signal)));
}

/** Sends a reply in which all but the first message go in `reply.md`, and the first is refused in some way. */
function delivered(text, own, refusal?) {
  const files = [];
  const chat = memoryTransport(telegram, { fail: ({ count }) => (count === 1 ? refusal : undefined) });
  const upload = (file) => (files.push(new TextDecoder().decode(file.data)), of({ id: 'file' }));
  let seen;
  const options = { maxMessages: refusal ? 9 : 2, onEvent: (event) => (seen = event.seen) };
  const messages = streamReply(chat, { mode: 'final', chunk: { textChunkLimit: 100 } });
  const receipts = collect(of(text).pipe(messages, own, deliver({ ...chat, upload }, options), toArray())).values;
  return { seen, files, shown: chat.view().messages, receipts };
}

const LINKS = [1, 2, 3].map((n) => `See [report ${n}](https://example.com/${n}), ${'and so on '.repeat(6)}to the end.`);

describe.for(Object.entries(HARMLESS))('with %s in between', ([, own]) => {
  it('unfinished reasoning stays out of the chat after a stop', () => {
    const reply = (signal) => pipe(wrapUp(signal), own, hideReasoning(), bufferBlocks(), chunkForChannel(markdown));
    expect(stopped(['Done. <think>The secret'], reply)).toEqual(['Done.']);
  });

  it('no half link shows at the token limit', () => {
    const inputs = from(['See [the report](https://exa', { type: 'message_end', finish: 'length' }]);
    expect(sent(inputs.pipe(streamReply(markdown, { filter: own })))).toEqual(['See the report\n\n[…]']);
  });

  it('a stop keeps the answer that finalAnswerOnly holds', () => {
    const reply = (signal) => pipe(finalAnswerOnly(), own, streamReply(markdown, { signal }));
    expect(stopped(['Looking.', events.s, events.f, 'Void.', events.v, 'It is **4'], reply)).toEqual(['It is **4**']);
  });

  it('a silent reply is not taken for one of only reasoning', () => {
    const reply = of('<think>Plan</think>NO_REPLY').pipe(
      hideReasoning(),
      dropSilentReply(),
      own,
      streamReply(markdown),
    );
    expect(collect(reply)).toEqual({ values: [], completed: true });
  });

  it('text that was reset does not leave humanDelay', () => {
    const inputs = from(['One.\n\n', 'Two.\n\n', 'Three.', events.v, 'Instead.']);
    const paced = inputs.pipe(bufferBlocks({ minChars: 1 }), chunkForChannel(markdown), own, humanDelay());
    expect(sent(paced)).toEqual(['One.', 'Instead.']);
  });

  it('seen and reply.md keep their links', () => {
    const { seen, files } = delivered(LINKS.join('\n\n'), own);
    expect(seen).toBe(LINKS.join('\n\n'));
    expect(files).toEqual([LINKS.slice(1).join('\n\n')]);
  });

  it('coalescing undoes a cut', () => {
    const text = '- Steps:\n  1. **One thing after another**\n  1. Two\n\n     ```yaml\n     a:\n       b: c\n     ```';
    const blocks = of(text).pipe(bufferBlocks({ maxChars: 24 }), own, coalesceBlocks());
    expect(texts(collect(blocks).values)).toEqual([text]);
  });
});

describe("a message's text is the truth", () => {
  const redact = map((message) => ({ ...Object(message), text: Object(message).text.replaceAll('so on', 'xxxxx') }));

  it.for([undefined, { kind: 'tooLong' }, { kind: 'badMarkup' }])(
    'so nothing brings the old text back after %o',
    (refusal) => {
      const outcome = JSON.stringify(delivered(LINKS.join(' '), redact, refusal));
      expect(outcome).toContain('xxxxx');
      expect(outcome).not.toContain('so on');
    },
  );

  it('and so are its entities', () => {
    const unlink = map((message) => ({ ...Object(message), entities: [] }));
    expect(JSON.stringify(delivered(LINKS[0], unlink, { kind: 'badMarkup' }))).not.toContain('example.com');
  });
});

it('a filter of ours or a user behind finalAnswerOnly also sees the answer that a stop releases', () => {
  const shout = library.filterReply((pass) => ({
    text: (text) => pass({ type: 'text_delta', text: text.toUpperCase() }),
    signal: pass,
  }));
  const reply = (signal) => pipe(finalAnswerOnly(), hideReasoning(), shout, streamReply(markdown, { signal }));
  expect(stopped(['Looking.', events.s, '<think>Hm</think>It is 4'], reply)).toEqual(['IT IS 4']);
});
