import { choice, type Button, type Content, type Transport } from '../../lib/transport/index.js';
import { checkButtons, toRows } from './buttons.js';
import { readExtra, snowflake, type MessageOptions } from './options.js';

export const SUPPRESS_EMBEDS = 1 << 2;
export const EPHEMERAL = 1 << 6;
const USER_INSTALL = '1';

export interface NewMessage {
  readonly flags: number;
  readonly attachments?: readonly object[];
}

export interface Bodies {
  readonly create: (content: Content, buttons?: readonly Button[]) => NewMessage;
  readonly edit: (content: Content, buttons?: readonly Button[]) => object;
  readonly checkButtons: (buttons: readonly Button[]) => void;
  readonly mention: Transport['mention'];
}

/** Adds `user` to `allowed_mentions`, unless it allows all users already: Discord refuses both together. */
function allowing(user: string, allowed: object): object {
  const { parse, users }: { parse?: string[]; users?: string[] } = allowed;
  return parse?.includes('users') ? allowed : { ...allowed, users: [...new Set(users).add(user)] };
}

export function bodies(options: MessageOptions): Bodies {
  const extra = readExtra(options.extra);
  const flags = (extra.flags ?? 0) | (choice('linkPreview', options.linkPreview, [false, true]) ? 0 : SUPPRESS_EMBEDS);
  const allowed = extra.allowed_mentions ?? { parse: [] };
  const ownRows: readonly unknown[] = Array.isArray(extra.components) ? extra.components : [];
  const user = options.mention === undefined ? undefined : snowflake('mention', options.mention);
  // The mention has its own line, so that a heading or fence after it still works. Model text cannot begin like this,
  // because the dialect breaks up its mentions.
  const mentionLine = `<@${user}>\n`;

  // A message keeps its flags through an edit, but its mentions are read afresh.
  const textFields = ({ text }: Content, buttons?: readonly Button[]): object => ({
    content: text,
    allowed_mentions: user && text.startsWith(mentionLine) ? allowing(user, allowed) : allowed,
    ...(buttons && { components: [...ownRows, ...toRows(buttons)] }),
  });
  const create: Bodies['create'] = (content, buttons) => ({ ...extra, ...textFields(content, buttons), flags });
  // An edit keeps each field that it leaves out, such as the buttons or the file of a message that is being replaced.
  const blank = { components: ownRows, embeds: extra.embeds ?? [], attachments: [] };
  const edit: Bodies['edit'] = (content, buttons) => ({ ...blank, ...textFields(content, buttons) });
  return {
    create,
    edit,
    checkButtons: (buttons) => checkButtons(buttons, ownRows.length),
    mention: user ? { add: (content) => ({ ...content, text: mentionLine + content.text }) } : undefined,
  };
}

export interface Posted {
  readonly id: string;
  readonly flags: number;
  /** Whether it answers a command of an app that only the user has installed. */
  readonly isUserInstall: boolean;
}

export function readMessage(answer: unknown): Posted {
  const { id, flags = 0, interaction_metadata: interaction } = Object(answer);
  if (typeof id !== 'string') throw new Error("Discord's answer holds no message.");
  const installs = Object.keys(interaction?.authorizing_integration_owners ?? {});
  return { id, flags, isUserInstall: installs.join() === USER_INSTALL };
}
