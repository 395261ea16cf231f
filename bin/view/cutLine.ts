import type { CutReason } from '../../index.js';
import { counted } from '../counted.js';

/** Why a message ends where it does, in words. `unit` is what the channel's length counts. */
export function cutLine({ by, limit = 0, cap, inCode }: CutReason, unit: string): string {
  const where = {
    textChunkLimit: `at the limit of ${counted(limit, unit)}`,
    maxLinesPerMessage: `at the limit of ${counted(limit, 'line')}`,
    cap: cap ? `at the limit of ${limit} ${cap}` : `at the channel's cap of ${limit}`,
    chunkMode: 'after a paragraph, as chunkMode asks',
    minChars: `at the first break after the shortest block, ${counted(limit, 'character')}`,
    maxChars: `at the longest block, ${counted(limit, 'character')}`,
    maxCodeChars: `at the longest block of code or table, ${counted(limit, 'character')}`,
  }[by];
  return inCode ? `cut inside code, ${where}` : `cut ${where}`;
}
