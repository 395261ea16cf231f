import type { DraftSettings } from '../drafts/options.js';
import type { Note, Target } from '../model/index.js';
import type { FittedReply } from '../reply/fitReply.js';
import { configName, type InForce } from './inForce.js';
import { keyPath } from './wording.js';

/**
 * The format gives one channel rules of its own: it has a preview unless told otherwise, its flat `streamMode` is about
 * private chats, and it follows `blockStreamingDefault`.
 */
const FAVOURED_CHANNEL = 'telegram';
const DEFAULT_KEY = 'agents.defaults.blockStreamingDefault';

export interface Choice {
  readonly mode: FittedReply['mode'];
  readonly draftMode?: DraftSettings['mode'];
  /** The key that decided, unless the defaults did. */
  readonly key: string | undefined;
  readonly notes: readonly Note[];
}

/** Draft, blocks or final, with the reason why no blocks are streamed. */
export function chooseMode(settings: InForce, { channel, chat }: Target, hasPreview: boolean): Choice {
  const { streamMode, blockStreaming, blockStreamingDefault } = settings;
  const favoured = channel.id === FAVOURED_CHANNEL;
  const home = keyPath('channels', configName(channel));
  // Advice keeps to the spelling in use, since current OpenClaw refuses the flat one.
  const nested = Object.values(settings).some((setting) => setting?.scope.nested);
  const modeKey = streamMode?.key ?? `${home}.${nested ? 'streaming.mode' : 'streamMode'}`;
  const flagKey = blockStreaming?.key ?? `${home}.${nested ? 'streaming.block.enabled' : 'blockStreaming'}`;

  const defaultOn = blockStreamingDefault?.value === 'on';
  const blocksOn = blockStreaming?.value ?? (favoured && defaultOn);
  const blocksKey = favoured && !blockStreaming ? DEFAULT_KEY : flagKey;
  const enable = `${blocksKey} to ${blocksKey === DEFAULT_KEY ? '"on"' : 'true'}`;

  const draftMode = streamMode?.value ?? (favoured || channel.config?.previews ? 'partial' : 'off');
  const coversChat = !favoured || chat === 'private' || streamMode?.scope.nested || streamMode?.scope.inGroups;
  const obstacle = firstThatHolds([
    [!hasPreview, 'this chat cannot show a message growing'],
    [blockStreaming?.scope.nested && blockStreaming.value, `${flagKey} is true, which wins over a preview`],
    [!coversChat, `it is about private chats. For groups, set ${home}.inGroups.streamMode`],
  ]);

  if (draftMode !== 'off' && !obstacle) {
    const remedy = `For blocks, set ${modeKey} to "off"${blocksOn ? '' : ` and ${enable}`}.`;
    const message = `A draft grows one message, in place of blocks. ${remedy}`;
    return { mode: 'draft', draftMode, key: streamMode?.key, notes: [{ code: 'draft-active', key: modeKey, message }] };
  }

  const notes: Note[] = [];
  if (streamMode && draftMode !== 'off') {
    notes.push({ code: 'no-preview', key: modeKey, message: `${modeKey} has no effect: ${obstacle}.` });
  }
  if (blocksOn) return { mode: 'blocks', key: blocksKey, notes };

  const [code, cause]: [Note['code'], string] = defaultOn
    ? ['channel-not-enabled', `${DEFAULT_KEY} is "on", but block streaming is not on for ${channel.id}`]
    : ['block-default-off', `${DEFAULT_KEY} is "off", and ${channel.id} does not switch block streaming on`];
  const difference = defaultOn && !blockStreaming ? ' Current OpenClaw would send blocks without it.' : '';
  const message = `Nothing is sent until the model is done: ${cause}. Set ${enable}.${difference}`;
  const key = blockStreaming?.key ?? (draftMode === 'off' ? streamMode?.key : undefined);
  return { mode: 'final', key, notes: [{ code, key: blocksKey, message }, ...notes] };
}

const firstThatHolds = (reasons: [holds: boolean | undefined, reason: string][]): string | undefined =>
  reasons.find(([holds]) => holds)?.[1];
