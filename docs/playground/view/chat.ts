import type { Button, Content, ReplyFile } from 'rxjs-reply';
import type { ShownMessage } from 'rxjs-reply/testing';
import { byId, element, setText } from '../dom.js';
import type { Child } from '../dom.js';
import { drawHtml } from '../markup/html.js';
import { link, withLinks } from '../markup/links.js';
import { drawMarkdown } from '../markup/markdown.js';
import { drawDiscord, drawEntities, drawWhatsApp } from '../markup/runs.js';
import type { Recording } from '../model/record.js';
import { PLATFORMS, titleOf } from '../model/settings.js';
import type { Platform } from '../model/settings.js';

/** Any other channel is sent standard Markdown. */
const DRAW: Partial<Record<Platform, (content: Content) => Child[]>> = {
  telegram: drawEntities,
  discord: drawDiscord,
  whatsapp: drawWhatsApp,
  matrix: drawHtml,
  plainText: ({ text }) => withLinks(text),
};

const drawFile = ({ name, data }: ReplyFile): HTMLElement =>
  element('div', 'file', element('strong', '', name), element('small', '', `${data.length} bytes`));

/** No bot is there to answer a press, so only a link does anything. */
const drawButton = (button: Button): HTMLElement =>
  'url' in button ? link(button.url, `${button.label} ↗`) : element('span', '', button.label);

/** A reader who has scrolled up further than this is left there. */
const FOLLOW_PX = 40;

/** Empties the chat, and returns what shows it as it was at a given time. */
export function openChat({ settings: { platform, chat }, plan, views, duration }: Recording): (now: number) => void {
  const list = byId('messages');
  const draw = DRAW[platform] ?? drawMarkdown;
  byId('chat').dataset.platform = platform;
  setText(byId('chat-title'), `${titleOf(platform)} · ${chat} chat`);
  list.replaceChildren();

  const bubble = (content: Content & Partial<ShownMessage>, index: number): HTMLElement => {
    const { file, buttons } = content;
    const size = file ? 'a file' : `${PLATFORMS[platform].measure(content)} of ${plan.chunk.textChunkLimit}`;
    const caption = `${'id' in content ? `Message ${index + 1}` : 'Draft'} · ${size}`;
    const body = element('div', 'body', ...(file ? [drawFile(file)] : draw(content)));
    if (content.caption) body.append(...draw(content.caption));
    if (buttons) body.append(element('div', 'buttons', ...buttons.map(drawButton)));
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
