import { byId, setText } from '../dom.js';
import { postsOf } from '../model/chat.js';
import type { Recording } from '../model/record.js';
import { titleOf } from '../model/settings.js';
import { drawBubble } from './bubble.js';
import type { Shown } from './bubble.js';

/** A reader who has scrolled up further than this is left there. */
const FOLLOW_PX = 40;

/** Empties the chat, and returns what shows it as it was at a given time. */
export function openChat(recording: Recording): (now: number) => void {
  const { settings, views, duration } = recording;
  const list = byId('messages');
  byId('chat').dataset.platform = settings.platform;
  setText(byId('chat-title'), `${titleOf(settings.platform)} · ${settings.chat} chat`);
  list.replaceChildren();

  let shown: readonly (readonly [Shown, ...Shown[]])[] = [];
  return (now) => {
    const view = views.findLast(({ at }) => at <= now)?.view;
    const posts = view ? postsOf(view) : [];
    // A native draft that no message took the place of lapses by itself. The end shows the chat after that.
    const bubbles = view?.draft && now < duration ? [...posts, [view.draft] as const] : posts;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < FOLLOW_PX;

    // A message that has not changed keeps its element, and with it any focus or selection.
    const changed = bubbles.findIndex(([content], index) => content !== shown[index]?.[0]);
    const kept = changed === -1 ? bubbles.length : changed;
    while (list.children.length > kept) list.lastElementChild?.remove();
    list.append(...bubbles.slice(kept).map((post, index) => drawBubble(post, kept + index + 1, recording)));
    shown = bubbles;

    if (following && changed !== -1) list.scrollTop = list.scrollHeight;
    const sent = `${posts.length} ${posts.length === 1 ? 'message' : 'messages'}`;
    setText(byId('chat-status'), now >= duration ? `Done: ${sent}` : view?.typing ? 'typing…' : 'replying…');
  };
}
