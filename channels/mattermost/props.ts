import { checkWebLinks, type Button } from '../../lib/transport/index.js';
import { mattermost } from './channel.js';
import type { Settings } from './options.js';

export function checkButtons({ buttonUrl }: Settings, buttons: readonly Button[]): void {
  checkWebLinks('Mattermost', buttons);
  if (buttonUrl !== undefined || buttons.every((button) => 'url' in button)) return;
  throw new RangeError('buttons with data need the option buttonUrl on Mattermost, where the server posts a click.');
}

/** Mattermost has no button that opens an address, so those are links above the others. */
function attachmentOf({ buttonUrl }: Settings, buttons: readonly Button[]): object {
  const links = buttons
    .filter((button) => 'url' in button)
    .flatMap(({ label, url }) => [' · ', { type: 'link', url, children: [label] } as const]);
  const paragraph = { type: 'paragraph', children: links.slice(1), spaced: false } as const;
  return {
    text: mattermost.render.write?.([paragraph], { tables: 'code' }).text,
    actions: buttons
      .filter((button) => 'data' in button)
      .map(({ label, data }, index) => ({
        // An id with anything but letters and digits cannot be clicked.
        id: `button${index}`,
        type: 'button',
        name: label,
        integration: { url: buttonUrl, context: { button: data } },
      })),
  };
}

/**
 * A post's `props`. The server fetches a post's first address unless they have `attachments`, even none. An edit replaces
 * them all, so they repeat the server's own `from_bot`, by which other bots know not to answer.
 */
export function propsOf(settings: Settings, buttons: readonly Button[] = []): object {
  const { attachments: given, ...props } = settings.extra.props ?? {};
  const attachments = [given ?? [], buttons.length > 0 ? attachmentOf(settings, buttons) : []].flat();
  return { from_bot: 'true', ...props, ...((attachments.length > 0 || !settings.linkPreview) && { attachments }) };
}
