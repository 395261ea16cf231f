import type { Content } from 'rxjs-reply';
import { byId, element, setText } from '../dom.js';
import type { Child } from '../dom.js';
import { drawDiscord, drawEntities, drawWhatsApp } from '../markup/runs.js';
import { drawSlack } from '../markup/slack.js';
import type { Recording } from '../model/record.js';
import { PLATFORMS } from '../model/settings.js';
import type { Platform } from '../model/settings.js';

interface Look {
  readonly title: string;
  readonly draw: (content: Content) => Child[];
}

const LOOKS: Partial<Record<Platform, Look>> = {
  telegram: { title: 'Telegram', draw: drawEntities },
  discord: { title: 'Discord', draw: drawDiscord },
  slack: { title: 'Slack', draw: drawSlack },
  whatsapp: { title: 'WhatsApp', draw: drawWhatsApp },
};

/** A platform without a look of its own is shown as text with entities. */
export const lookOf = (platform: Platform): Look => LOOKS[platform] ?? { title: platform, draw: drawEntities };

/** A reader who has scrolled up further than this is left there. */
const FOLLOW_PX = 40;

/** Empties the chat, and returns what shows it as it was at a given time. */
export function openChat({ settings: { platform, chat }, plan, views, duration }: Recording): (now: number) => void {
  const list = byId('messages');
  const { title, draw } = lookOf(platform);
  byId('chat').dataset.platform = platform;
  setText(byId('chat-title'), `${title} · ${chat} chat`);
  list.replaceChildren();

  const bubble = (content: Content, index: number): HTMLElement => {
    const size = `${PLATFORMS[platform].measure(content)} of ${plan.chunk.textChunkLimit}`;
    const caption = `${'id' in content ? `Message ${index + 1}` : 'Draft'} · ${size}`;
    const body = element('div', 'body', ...draw(content));
    body.dir = 'auto';
    return element('article', 'id' in content ? 'bubble' : 'bubble native-draft', body, element('small', '', caption));
  };

  let shown: readonly Content[] = [];
  return (now) => {
    const { messages = [], draft, typing } = views.findLast(({ at }) => at <= now)?.view ?? {};
    const contents = draft ? [...messages, draft] : messages;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < FOLLOW_PX;

    // A message that has not changed keeps its element, and with it any focus or selection.
    const changed = contents.findIndex((content, index) => content !== shown[index]);
    const kept = changed === -1 ? contents.length : changed;
    while (list.children.length > kept) list.lastElementChild?.remove();
    list.append(...contents.slice(kept).map((content, index) => bubble(content, kept + index)));
    shown = contents;

    if (following && changed !== -1) list.scrollTop = list.scrollHeight;
    const sent = `${messages.length} ${messages.length === 1 ? 'message' : 'messages'}`;
    setText(byId('chat-status'), now >= duration ? `Done: ${sent}` : typing ? 'typing…' : 'replying…');
  };
}
