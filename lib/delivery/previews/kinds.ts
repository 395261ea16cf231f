import { canPreview } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { EditedMessage } from './editedMessage.js';
import { NativeDraft } from './nativeDraft.js';
import { NativeStream } from './nativeStream.js';
import { Replacement } from './replacement.js';
import type { Preview } from './preview.js';

/** The previews that a transport's fields allow, best first. Earlier messages to replace are used up before any. */
export function previewsFor(caller: Caller): Preview[] {
  const { draft, stream, editing } = caller.transport;
  const showsDrafts = canPreview(caller.transport);
  const replacement =
    caller.settings.replace.length > 0 && editing ? [new Replacement(caller, editing, showsDrafts)] : [];
  if (!showsDrafts) return replacement;
  return [
    replacement,
    draft && new NativeDraft(caller, draft),
    stream && new NativeStream(caller, stream, editing),
    editing && new EditedMessage(caller, editing),
  ].flatMap<Preview>((preview) => preview ?? []);
}
