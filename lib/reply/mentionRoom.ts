import { ChannelRendering } from '../chunks/rendering.js';
import { toTarget, type Channel, type Content, type Target, type Transport } from '../model/index.js';
import { countLines } from '../support/text.js';
import type { FittedReply } from './fitReply.js';

/** Some messages can take a mention only on a line before them, so the room is the most that any of these needs. */
const SAMPLES = ['a', '```\na\n```', '# a', '> a', '- a'];

/**
 * Lowers every limit by what a transport's mention adds. It is no part of `fitReply`, whose result, as a plan, is
 * fitted again.
 */
export function withMentionRoom(target: Target | Channel, fitted: FittedReply): [Channel, FittedReply] {
  const { channel } = toTarget(target);
  const { mention } = target as Partial<Transport>;
  if (!mention) return [channel, fitted];

  const rendering = new ChannelRendering({ ...fitted.chunk, channel });
  const samples = SAMPLES.map((markdown) => rendering.draw(markdown));
  const lowered = (limit: number, measure: (content: Content) => number): number =>
    Math.max(1, limit - Math.max(0, ...samples.map((one) => Math.ceil(measure(mention.add(one)) - measure(one)))));
  const fit = <T extends FittedReply['chunk']>(options: T): T => ({
    ...options,
    textChunkLimit: lowered(options.textChunkLimit, channel.measure),
    maxLinesPerMessage: lowered(options.maxLinesPerMessage, ({ text }) => countLines(text)),
  });
  const caps = channel.caps.map((cap) => ({ ...cap, max: lowered(cap.max, cap.measure) }));
  return [
    { ...channel, caps },
    { ...fitted, chunk: fit(fitted.chunk), draft: fit(fitted.draft) },
  ];
}
