import { canPreview } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { EditedMessage } from './editedMessage.js';
import { NativeDraft } from './nativeDraft.js';
import { NativeStream } from './nativeStream.js';
import type { Preview } from './strategy.js';

/** The previews that a transport's fields allow, best first. */
export function previewsFor(caller: Caller): Preview[] {
  if (!canPreview(caller.transport)) return [];
  const { draft, stream, editing } = caller.transport;
  return [
    draft && new NativeDraft(caller, draft),
    stream && editing && new NativeStream(caller, stream, new EditedMessage(caller, editing)),
    editing && new EditedMessage(caller, editing),
  ].flatMap((preview) => preview ?? []);
}
