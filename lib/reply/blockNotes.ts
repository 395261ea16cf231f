import type { Note } from '../model/index.js';

/** The configuration key that set each option, by the option's path, such as `chunk.textChunkLimit`. */
export type ConfigKeys = Readonly<Record<string, string | undefined>>;

/** How many values passed each stage of one reply in `blocks` mode. */
interface Tally {
  tokens: number;
  bufferBlocks: number;
  coalesceBlocks: number;
}

/** Why a reply in `blocks` mode did not arrive bit by bit, if it did not. Each `key` is a configuration's. */
export function blockNotes(tally: Tally, minChars: number, keys: ConfigKeys = {}): Note[] {
  const { tokens, bufferBlocks: blocks, coalesceBlocks: merged } = tally;
  const setBy = (option: string): string | undefined =>
    keys[`${option}.minChars`] ?? keys[`${option}.idleMs`] ?? keys[`${option}.maxChars`];
  const notes: Note[] = [];
  if (blocks === 1) {
    notes.push({
      code: 'no-flush-point',
      key: setBy('blocks') ?? 'agents.defaults.blockStreamingChunk',
      message:
        `The text came as one block: it has no break after its first ${minChars} characters. For earlier blocks, ` +
        'lower minChars or set breakPreference to "sentence", in the blocks option or blockStreamingChunk.',
    });
  } else if (blocks > 1 && tokens === 1) {
    notes.push({
      code: 'no-flush-point',
      key: 'stream',
      message:
        'The text came all at once, so no block could leave early. Set stream: true in the request to the model, ' +
        'and check that nothing before streamReply holds the text, as finalAnswerOnly does.',
    });
  }
  if (blocks > 1 && merged === 1) {
    notes.push({
      code: 'coalesced',
      key: setBy('coalesce') ?? 'agents.defaults.blockStreamingCoalesce',
      message:
        `Coalescing merged all ${blocks} blocks into one. To keep them apart, lower minChars and idleMs, or ` +
        'maxChars, in the coalesce option or blockStreamingCoalesce.',
    });
  }
  return notes;
}
