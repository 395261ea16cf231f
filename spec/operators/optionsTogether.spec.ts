import { concat, map, NEVER, of, tap, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { markdown, sendTo } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { collect, texts } from '../support/marbles.js';

function play(source, optionsOn) {
  const clock = new VirtualTimeScheduler();
  const chat = memoryTransport(markdown, {}, clock);
  const result = collect(source(clock).pipe(sendTo(chat, optionsOn(clock), clock)));
  clock.flush();
  return { ...result, shown: texts(chat.view().messages) };
}

// Each option moves the place where tokens are collected, or adds a stage behind it.
const HARMLESS = Object.entries({
  filter: tap(),
  transform: String,
  onEvent: () => {},
  approval: () => ({ text: 'Sure?' }),
  attach: {},
  sources: 'off',
  longCode: 'file',
});

describe.for(['draft', 'blocks', 'final'])('in %s mode', (mode) => {
  it('no mix of options that have nothing to do changes the result', () => {
    for (let mix = 0; mix < 2 ** HARMLESS.length; mix += 1) {
      const options = Object.fromEntries(HARMLESS.filter((_, index) => mix & (2 ** index)));
      const { values, shown } = play(
        () => of('One ', 'two ', 'three.'),
        () => ({ mode, ...options }),
      );
      const whole = 'One two three.';
      expect({ values, shown }, Object.keys(options).join()).toMatchObject({
        values: [{ markdown: whole, seen: whole }],
        shown: [whole],
      });
    }
  });

  it('text that is reset is not reported as removed by transform', () => {
    const heard = [];
    play(
      () => of('Void.', { type: 'text_reset' }, 'One two.'),
      () => ({ mode, transform: (text) => text.replace(' two', ''), onEvent: (event) => heard.push(event) }),
    );
    expect(heard.filter(({ type }) => type === 'filtered')).toMatchObject([{ by: 'transform', chars: 3 }]);
  });

  it('a stop keeps the file that attach has made of earlier text', () => {
    const file = { name: 'a.png', mediaType: 'image/png', data: new Uint8Array(1) };
    const { shown } = play(
      () => concat(of('See:\n\n', '```dot\n', 'a\n', '```\n\n', 'It'), NEVER),
      (clock) => ({
        mode,
        signal: timer(500, clock),
        attach: { code: { dot: () => timer(50, clock).pipe(map(() => file)) } },
      }),
    );
    expect(shown).toEqual(['See:', 'a.png', 'It']);
  });
});
