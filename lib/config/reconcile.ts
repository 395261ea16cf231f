import type { Channel, Note } from '../model/index.js';
import { precedence, type InForce } from './inForce.js';
import { RANGES } from './settings.js';
import type { Setting } from './types.js';

const BLOCK_SIZES = ['blocks.minChars', 'blocks.maxChars', 'draft.blocks.minChars', 'draft.blocks.maxChars'] as const;

/** Settles the values that are right alone but clash with the channel or with each other, and notes each change. */
export function reconcile(given: InForce, channel: Channel): { settings: InForce; notes: Note[] } {
  let settings = given;
  const notes: Note[] = [];

  const change = (setting: Setting, value: number | undefined, reason: string): void => {
    settings = { ...settings, [setting.name]: value === undefined ? undefined : { ...setting, value } };
    notes.push({ code: 'adjusted', key: setting.key, message: `${setting.key} is ${setting.value}, ${reason}.` });
  };
  const cap = (setting: Setting | undefined, most: number, what: string): void => {
    if (setting && Number(setting.value) > most) change(setting, most, `above ${what}, so ${most} is used`);
  };

  cap(settings['chunk.textChunkLimit'], channel.platformLimit, `the limit of ${channel.id}`);
  const limit = settings['chunk.textChunkLimit']?.value ?? channel.textChunkLimit;
  for (const name of BLOCK_SIZES) cap(settings[name], limit, `the textChunkLimit of ${channel.id}`);

  for (const [minName, maxName] of RANGES) {
    const [min, max] = [settings[minName], settings[maxName]];
    if (!min || !max || min.value <= max.value) continue;
    const [loser, winner] = precedence(min) < precedence(max) ? [min, max] : [max, min];
    change(loser, undefined, `which crosses ${winner.key} (${winner.value}), so it is left out. Set both in one place`);
  }

  const pacing = settings['humanDelay.mode']?.value;
  for (const bound of [settings['humanDelay.minMs'], settings['humanDelay.maxMs']]) {
    if (!bound || pacing === 'custom' || pacing === 'typing') continue;
    change(bound, undefined, 'but it counts only when humanDelay.mode is "custom" or "typing"');
  }
  return { settings, notes };
}
