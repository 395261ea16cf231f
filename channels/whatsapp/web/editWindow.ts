// WhatsApp drops an edit of a message that is over 15 minutes old, and says nothing. The text would be lost.
const WINDOW_MS = 14 * 60_000;

/** When this process sent each recent message, oldest first. A later reply may `replace` one, so transports share it. */
const sentAt = new Map<string, number>();

export const isEditable = (id: string): boolean => Date.now() - (sentAt.get(id) ?? -Infinity) < WINDOW_MS;

export function noteSent(id: string): void {
  for (const old of sentAt.keys()) {
    if (isEditable(old)) break;
    sentAt.delete(old);
  }
  if (!sentAt.has(id)) sentAt.set(id, Date.now());
}
