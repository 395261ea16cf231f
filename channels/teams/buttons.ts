import { checkWebLinks, refuse, type Button } from '../../lib/transport/index.js';

/** Teams shows no more of a card's actions. */
const MOST_BUTTONS = 6;

export function checkButtons(buttons: readonly Button[]): void {
  if (buttons.length > MOST_BUTTONS) refuse('buttons.length', `at most ${MOST_BUTTONS} on Teams`, buttons.length);
  checkWebLinks('Teams', buttons);
}

/** A text run is never read as Markdown. A click on a button with `data` is a message whose `value.button` holds it. */
export const cardWith = (text: string, buttons: readonly Button[]): object => ({
  contentType: 'application/vnd.microsoft.card.adaptive',
  content: {
    type: 'AdaptiveCard',
    version: '1.2',
    body: [{ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text }] }],
    actions: buttons.map((button) =>
      'url' in button
        ? { type: 'Action.OpenUrl', title: button.label, url: button.url }
        : { type: 'Action.Submit', title: button.label, data: { button: button.data } },
    ),
  },
});
