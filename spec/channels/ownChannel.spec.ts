import { expect, it } from 'vitest';
import { sendReply } from 'rxjs-reply';
import { defineChannel, htmlWriter, plainWriter, renderWith } from 'rxjs-reply/channel';
import { checkChannel, memoryTransport } from 'rxjs-reply/testing';

const toHtml = htmlWriter({ heading: (html) => `<p><b>${html}</b></p>` });

const render = renderWith((document, context) => ({
  text: plainWriter(document, context).text,
  html: toHtml(document),
}));

const forum = defineChannel({ id: 'forum', textChunkLimit: 600, render, measure: ({ html }) => html.length });

it('an HTML channel made from the public API passes checkChannel', () => {
  expect(checkChannel(forum)).toEqual([]);
});

it('its second field reaches the transport, in messages that keep to the limit', async () => {
  const chat = memoryTransport(forum);
  await sendReply(`# Tides\n\n**${'High & low. '.repeat(50).trim()}**`, chat);

  const [first, second] = chat.view().messages;
  expect(first.text).toMatch(/^Tides\n\nHigh & low\./);
  expect(first.html).toMatch(/^<p><b>Tides<\/b><\/p><p><strong>High &amp; low\..*<\/strong><\/p>$/);
  expect(second.html).toMatch(/^<p><strong>High &amp; low\..*<\/strong><\/p>$/);
  expect(Math.max(first.html.length, second.html.length)).toBeLessThanOrEqual(600);
});
