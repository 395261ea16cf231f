const write = {
  text_delta: ({ text }) => text,
  text_end: () => '¶',
  text_reset: () => '⌫',
  message_end: ({ finish = '' }) => `∎${finish}`,
  reasoning_delta: ({ text }) => `(${text})`,
  tool_start: ({ id, name }) => `<${name} ${id}>`,
  tool_end: ({ id }) => `</${id}>`,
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
