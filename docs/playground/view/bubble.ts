import type { Button, Content, ReplyFile } from 'rxjs-reply';
import type { ShownMessage } from 'rxjs-reply/testing';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { drawHtml } from '../markup/html.js';
import { link, withLinks } from '../markup/links.js';
import { drawMarkdown } from '../markup/markdown.js';
import { drawDiscord, drawEntities, drawWhatsApp } from '../markup/runs.js';
import type { Recording } from '../model/record.js';
import { isAnswer } from '../model/scene.js';
import { PLATFORMS } from '../model/settings.js';
import type { Platform } from '../model/settings.js';

/** A message, or a native draft, which has no id. */
export type Shown = Content & Partial<ShownMessage>;

/** Any other platform draws standard Markdown. */
const DRAW: Partial<Record<Platform, (content: Content) => Child[]>> = {
  telegram: drawEntities,
  discord: drawDiscord,
  whatsapp: drawWhatsApp,
  matrix: drawHtml,
  // What becomes of this channel's Markdown is up to its user, so the page shows what is sent.
  markdown: ({ text }) => [element('div', 'source', text)],
  plainText: ({ text }) => withLinks(text),
};

const PICTURE = /^image\/(?:png|jpeg|gif|webp)$/;

function drawFile({ name, mediaType, data }: ReplyFile): HTMLElement {
  if (!PICTURE.test(mediaType))
    return element('div', 'file', element('strong', '', name), element('small', '', `${data.length} bytes`));
  const src = `data:${mediaType};base64,${btoa(String.fromCharCode(...data))}`;
  return Object.assign(element('img', 'picture'), { src, alt: name });
}

/** The page's bot hears only the answers to its question. */
function drawButton(button: Button, messageId = ''): HTMLElement {
  if ('url' in button) return link(button.url, `${button.label} ↗`);
  if (!isAnswer(button)) return element('span', '', button.label);
  return Object.assign(element('button', '', button.label), { type: 'button', name: messageId, value: button.data });
}

/** Draws a message, or the pictures of an album, as the chat's `number`th. */
export function drawBubble(
  post: readonly [Shown, ...Shown[]],
  number: number,
  { settings, plan }: Recording,
): HTMLElement {
  const [first] = post;
  const draw = DRAW[settings.platform] ?? drawMarkdown;
  const parts = post.map((one) =>
    one.file ? [drawFile(one.file), ...(one.caption ? draw(one.caption) : [])] : draw(one),
  );
  const isAlbum = post.length > 1;
  const body = element('div', 'body');
  if (isAlbum) body.append(element('div', 'album', ...parts.map((part) => element('div', '', ...part))));
  else body.append(...parts.flat());
  if (first.buttons) body.append(element('div', 'buttons', ...first.buttons.map((one) => drawButton(one, first.id))));
  body.dir = 'auto';
  // A list's numbers hang in its padding, and one that counts from 2023 needs more than the usual.
  for (const list of body.querySelectorAll('ol'))
    list.style.setProperty('--digits', String(String(list.start + list.children.length - 1).length));

  const size = `${PLATFORMS[settings.platform].measure(first)} of ${plan.chunk.textChunkLimit}`;
  const what = isAlbum ? `an album of ${post.length}` : first.file ? 'a file' : size;
  const label = element('small', '', `${first.id ? `Message ${number}` : 'Draft'} · ${what}`);
  return element('article', first.id ? 'bubble' : 'bubble native-draft', body, label);
}
