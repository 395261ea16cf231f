import type { Note } from '../model/index.js';

/** The configuration key that set each option, by the option's path, such as `chunk.textChunkLimit`. */
export type ConfigKeys = Readonly<Record<string, string | undefined>>;

/** How many values passed each stage of one reply in `blocks` mode. */
interface Tally {
  tokens: number;
  bufferBlocks: number;
  coalesceBlocks: number;
}

const SECTIONS = { blocks: 'blockStreamingChunk', coalesce: 'blockStreamingCoalesce' };

/** The setting behind an option, and where to change it: in the code, or else in the configuration. */
function settingOf(option: keyof typeof SECTIONS, keys: ConfigKeys | undefined): { key: string; place: string } {
  if (!keys) return { key: option, place: `the ${option} option` };
  const key = keys[`${option}.minChars`] ?? keys[`${option}.idleMs`] ?? keys[`${option}.maxChars`];
  const place = key?.replace(/\.\w+$/, '') ?? `agents.defaults.${SECTIONS[option]}`;
  return { key: key ?? place, place };
}

/** Why a reply in `blocks` mode did not arrive bit by bit, if it did not. `keys` come with a plan from a configuration. */
export function blockNotes(tally: Tally, minChars: number, keys?: ConfigKeys): Note[] {
  const { tokens, bufferBlocks: blocks, coalesceBlocks: merged } = tally;
  const notes: Note[] = [];
  if (blocks === 1) {
    const { key, place } = settingOf('blocks', keys);
    notes.push({
      code: 'no-flush-point',
      key,
      message:
        `The text came as one block: it has no break after its first ${minChars} characters. For earlier blocks, ` +
        `lower minChars or set breakPreference to "sentence", in ${place}.`,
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
    const { key, place } = settingOf('coalesce', keys);
    notes.push({
      code: 'coalesced',
      key,
      message:
        `Coalescing merged all ${blocks} blocks into one. To keep them apart, lower minChars and idleMs, or ` +
        `maxChars, in ${place}.`,
    });
  }
  return notes;
}
