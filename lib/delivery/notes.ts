import type { AbsorbedEvent, EventDetails, Note } from '../model/index.js';

/** Each is followed by the event's reason. */
const ABSORBED: Record<AbsorbedEvent['code'], string> = {
  'sent-plain': 'The markup was refused, so the message goes as plain text',
  'sent-smaller': 'A message was refused as too long, so it goes in parts',
  'sent-as-document': 'A file was refused as a picture, audio or video, so it goes as a document',
  'sent-one-by-one': 'An album could not be sent, so its images go one by one',
  'sent-as-file': 'The reply is longer than maxMessages allows, so its rest went as a file',
  'sent-as-text': 'Code or an image could not go as a file, so it goes as text',
  'file-not-sent': 'The reader gets only the name of a file',
  'buttons-not-sent': 'The buttons could not be shown',
  'draft-dropped': 'A draft was not shown',
  'preview-fallback': 'The preview was given up',
  'preview-replaced': 'A preview could not be finished, so the message is sent anew',
  'preview-left': 'A preview may be left in the chat',
  'stream-ended': 'The native stream goes on by edits',
  'typing-failed': 'Typing could not be shown',
  'typing-left': 'The sign of work may be left in the chat',
  'not-replaced': 'An earlier message stays in the chat',
  'not-taken-back': 'A message whose text was reset stays in the chat',
  unconfirmed: 'The chat may differ from what the reply reports',
  stalled: 'Typing and drafts are no longer refreshed',
  stopped: 'The reply was cut short',
};

/** What a person should be told of an event, if anything. */
export function noteOf(event: EventDetails): Note | undefined {
  if (event.type === 'absorbed') {
    const { code, reason } = event;
    return { code, ...(code === 'sent-smaller' && { key: 'textChunkLimit' }), message: `${ABSORBED[code]}: ${reason}` };
  }
  if (event.type === 'message' && event.maybeRepeated) {
    return { code: 'maybe-repeated', message: 'The chat may also show an earlier copy or preview of a message.' };
  }
  if (event.type === 'wait' && event.cause === 'rate-limit') {
    const message = `The platform asked for a wait of ${event.ms} ms before the next ${event.call} call.`;
    return { code: 'rate-limited', message };
  }
  if (event.type === 'wait' && event.cause === 'back-off') {
    const message = `The ${event.call} call failed, and is tried again in ${event.ms} ms: ${event.reason}`;
    return { code: 'retrying', message };
  }
  return undefined;
}
