// Holds what a reply says that the reader saw up against the chat.
import type { DeliveryEvent, Receipt } from '../../index.js';
import type { Shown } from '../fakes/fake.js';
import { compare } from '../platforms/check/compare.js';
import type { Platform } from '../platforms/platform.js';

export interface Claim {
  readonly seen: string;
  readonly receipts: readonly Receipt[];
  readonly events: readonly DeliveryEvent[];
}

/** The ways in which a reply owns up that the chat may hold something else than `seen`. */
const DOUBTS = new Set(['unconfirmed', 'preview-left', 'not-replaced']);

function excuseOf({ receipts, events }: Claim) {
  if (receipts.some(({ maybeRepeated }) => maybeRepeated)) return 'flagged';
  return events.some((event) => event.type === 'absorbed' && DOUBTS.has(event.code)) ? 'noted' : undefined;
}

/** The receipts, but for one missing message for each removal that got no answer and so may have worked. */
function certainReceipts({ receipts, events }: Claim, chat: readonly Shown[]) {
  const unanswered = events.filter(
    (event) => event.type === 'absorbed' && event.code === 'unconfirmed' && event.reason.includes('remove call'),
  );
  const excused = receipts.filter(({ id }) => !chat.some((shown) => shown.id === id)).slice(0, unanswered.length);
  return receipts.filter((receipt) => !excused.includes(receipt));
}

/** `verdict` is `exact`, `wrong`, or what excuses the difference. That excuse does not cover an untrue receipt. */
export function auditSeen(claim: Claim, chat: readonly Shown[], platform: Platform) {
  const contents = chat.map(({ content }) => content);
  const texts = contents.map((content) => platform.read(content).trim());
  const links = contents.flatMap((content) => platform.links(content));
  const differences = [
    ...compare(claim.seen, texts, links),
    ...chat.filter(({ streaming }) => streaming).map(({ id }) => `still streaming: ${id}`),
  ];
  const untrue = certainReceipts(claim, chat)
    .filter(({ id, message }) => texts[chat.findIndex((shown) => shown.id === id)] !== platform.read(message).trim())
    .map(({ id }) => `untrue receipt: ${id}`);
  const verdict = differences.length === 0 ? 'exact' : (excuseOf(claim) ?? 'wrong');
  return { verdict, faults: verdict === 'wrong' ? [...untrue, ...differences] : untrue };
}

/** What has appeared, changed or gone between two looks at a chat. */
export function changes(before: readonly Shown[], after: readonly Shown[]): string[] {
  const textIn = (chat: readonly Shown[], wanted: string) => chat.find(({ id }) => id === wanted)?.content.text;
  return [...new Set([...before, ...after].map(({ id }) => id))]
    .filter((id) => textIn(before, id) !== textIn(after, id))
    .map((id) => `changed after its reply had settled: ${id}`);
}
