import { from, lastValueFrom, toArray } from 'rxjs';
import { onTestFinished, vi } from 'vitest';
import { createBudget, deliver, DeliveryError } from '../../../index.js';
import { discordInteractionTransport, discordTransport } from '../../../channels/discord/transport.js';
import {
  APPLICATION_ID,
  channelId,
  createDiscord,
  createRest,
  interactionToken,
  QUESTION_ID,
} from '../../fakes/discord.js';

export const CHANNEL = channelId(1);
export const TOKEN = interactionToken(1);

function botOn(platform, wire) {
  const rest = createRest(wire);
  const budget = createBudget();
  const notes = [];
  const options = { budget, onNote: (note) => notes.push(note) };
  return {
    ...platform,
    rest,
    notes,
    options,
    channel: (given = {}) => discordTransport(rest, { channelId: CHANNEL, replyTo: QUESTION_ID, ...given }),
    interaction: (given = {}) =>
      discordInteractionTransport(rest, { applicationId: APPLICATION_ID, token: TOKEN, ...given }),
    texts: (key) => platform.shown(key).map(({ content }) => content.text),
    send: (updates, transport) => lastValueFrom(from(updates).pipe(deliver(transport, options), toArray())),
  };
}

export async function botOverHttp() {
  const platform = createDiscord();
  const wire = await platform.fake.listen();
  onTestFinished(() => wire.close());
  return botOn(platform, wire);
}

export function botOnFakeTime() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const platform = createDiscord();
  const bot = botOn(platform, platform.fake.inProcess(20));
  // The client's own sweepers would count as timers that a reply left behind.
  bot.rest.clearHashSweeper();
  bot.rest.clearHandlerSweeper();
  return bot;
}

export async function finish(work) {
  const [result] = await Promise.all([work, vi.runAllTimersAsync()]);
  return result;
}

export async function failureOf(work) {
  const error = await work.catch((thrown) => thrown);
  if (error instanceof DeliveryError) return error;
  throw new Error('Expected a DeliveryError.', { cause: error });
}

export const messages = (...texts) => texts.map((text) => ({ type: 'message', text }));

/** Shows a draft, waits until the platform has it, and then makes it final. */
export async function* growing(bot, key, draft, final) {
  yield { type: 'draft', text: draft };
  while (!bot.texts(key).includes(draft)) await new Promise((resolve) => setTimeout(resolve, 5));
  yield* messages(final);
}
