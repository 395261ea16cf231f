const write = {
  text_delta: ({ text }) => text,
  text_end: ({ commentary }) => (commentary ? '†' : '¶'),
  text_reset: () => '⌫',
  message_end: ({ finish = '' }) => `∎${finish}`,
  reasoning_delta: ({ text }) => `(${text})`,
  tool_start: ({ id, name }) => `<${name} ${id}>`,
  tool_end: ({ id, error }) => `</${id}${error ? ' failed' : ''}>`,
  tool_progress: ({ id, text }) => `<${id}: ${text}>`,
  approval: ({ name, input, toolId, id }) => `?${name} ${toolId ?? id} ${JSON.stringify(input)}?`,
  tool_input: ({ input }) => JSON.stringify(input),
  file: ({ file }) => `[${file.name} ${file.mediaType} ${new TextDecoder().decode(file.data)}]`,
  source: ({ url, title = '' }) => `[${title}|${url}]`,
  unsendable: ({ what }) => `!${what}!`,
};

/** A source's events on one line, and its error if it fails. */
export async function transcript(source) {
  let events = '';
  try {
    await source.forEach((event) => (events += write[event.type](event)));
    return { events };
  } catch (error) {
    return { events, error };
  }
}

export async function* streamOf(...chunks) {
  yield* chunks;
}

/** Unsubscribes once the first event has come and the source is waiting for the next. */
export async function leaveInSilence(source) {
  let subscription;
  await new Promise((next, error) => (subscription = source.subscribe({ next, error })));
  await new Promise(setImmediate);
  subscription.unsubscribe();
}
