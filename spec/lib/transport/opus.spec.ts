import { expect, it } from 'vitest';
import { isOpus, opusDurationMs } from '../../../lib/transport/index.js';
import { oggOf, voice } from '../../support/media.js';

it('reads how long Opus plays, also from a view into a larger buffer', () => {
  expect(opusDurationMs(voice({ data: oggOf(61_020) }))).toBe(61_020);
  expect(opusDurationMs(voice({ data: Buffer.concat([Buffer.alloc(9), oggOf(40)]).subarray(9) }))).toBe(40);
});

it('gives the length or nothing for a file that breaks off anywhere', () => {
  const whole = oggOf(2500);
  const lengths = Array.from(whole, (_, end) => opusDurationMs(voice({ data: whole.subarray(0, end) })));
  expect(new Set(lengths)).toEqual(new Set([undefined, 2500]));
});

it('tells Opus from Vorbis, and from other types', () => {
  const vorbis = voice({ data: oggOf(2500, '\x01vorbis\0') });
  const files = [voice(), voice({ mediaType: 'Audio/Opus' }), vorbis, voice({ mediaType: 'audio/mpeg' })];
  expect(files.map(isOpus)).toEqual([true, true, false, false]);
  expect(opusDurationMs(vorbis)).toBeUndefined();
});
