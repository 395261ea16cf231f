import { chunkSettings } from '../chunks/options.js';
import { REPLY_TO_MODES, type DeliverSettings } from '../delivery/options.js';
import type { DraftSettings } from '../drafts/options.js';
import { canPreview, toTarget, type Channel, type Note, type Target } from '../model/index.js';
import type { ConfigKeys } from '../reply/blockNotes.js';
import { fitReply, type FittedReply } from '../reply/fitReply.js';
import { advice, nearNames, otherDefaults } from './advice.js';
import { chooseMode } from './chooseMode.js';
import { covers, inForce, withAccount, type InForce } from './inForce.js';
import { reconcile } from './reconcile.js';
import type { ValueOf } from './settings.js';
import type { Config } from './types.js';

export interface Pacing {
  readonly mode: Exclude<ValueOf<'humanDelay.mode'>, 'off'>;
  readonly minMs?: number;
  readonly maxMs?: number;
}

/** The options of `streamReply`, `deliver` and `sendReply` for one chat, with every size filled in. */
export interface Plan extends Omit<FittedReply, 'draft'> {
  readonly draft: Omit<DraftSettings, 'firstChars'> & Pick<FittedReply['draft'], 'blocks'>;
  readonly humanDelay: Pacing | undefined;
  readonly replyToMode: DeliverSettings['replyToMode'];
  /** An option left at its default has none. */
  readonly keys: ConfigKeys;
  /** Why no blocks are streamed, what was ignored or adjusted, and advice. */
  readonly notes: readonly Note[];
}

/**
 * Decides how a reply goes to one chat. A bare channel stands for a private chat.
 *
 * @example
 * const plan = planReply(config, chat);
 * source.pipe(streamReply(chat, plan), deliver(chat, plan));
 */
export function planReply(config: Config, chat: Target | Channel): Plan {
  if (!Array.isArray(config?.settings)) throw new TypeError('config must be the result of parseConfig.');
  const asked = toTarget(chat);
  chunkSettings(asked.channel, {});
  const target = withAccount(config, asked);
  const { settings, notes: adjustments } = reconcile(inForce(config, target), target.channel);
  const choice = chooseMode(settings, target, canPreview(chat));

  const fitted = fitReply(target, {
    mode: choice.mode,
    blocks: valuesUnder('blocks', settings),
    coalesce: valuesUnder('coalesce', settings),
    chunk: valuesUnder('chunk', settings),
    draft: { mode: choice.draftMode, blocks: valuesUnder('draft.blocks', settings) },
  });
  // Without the draft's copy of the chunk options, a caller who overrides `chunk` overrides it in every mode.
  const { mode, throttleMs, status, blocks } = fitted.draft;
  const pacing = settings['humanDelay.mode']?.value ?? 'off';
  const paced = choice.mode === 'blocks' && pacing !== 'off';

  return {
    ...fitted,
    draft: { mode, throttleMs, status, blocks },
    humanDelay: paced ? { ...valuesUnder('humanDelay', settings), mode: pacing } : undefined,
    replyToMode: settings.replyToMode?.value ?? REPLY_TO_MODES[0],
    keys: {
      ...Object.fromEntries(Object.entries(settings).map(([name, setting]) => [name, setting?.key])),
      mode: choice.key,
      'draft.mode': choice.draftMode && choice.key,
    },
    notes: [
      ...choice.notes,
      ...nearNames(config, target.account === 'default' ? asked : target),
      ...adjustments,
      ...advice(settings, fitted, target),
      ...config.ignored.filter(({ scope }) => covers(scope, target)).map(({ note }) => note),
      ...otherDefaults(config, settings, target),
    ],
  };
}

/** The options of one operator, from the settings named after them. */
function valuesUnder(option: string, settings: InForce): object {
  const under = Object.values(settings).flatMap((setting) => (setting?.name.startsWith(`${option}.`) ? [setting] : []));
  return Object.fromEntries(under.map(({ name, value }) => [name.slice(option.length + 1), value]));
}
