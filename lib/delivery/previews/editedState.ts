import type { Content, Draft } from '../../model/index.js';
import type { Editor } from './editor.js';
import type { FirstSend } from './firstSend.js';
import type { Shown } from './preview.js';

/** What the chat has of a message that is previewed by edits. */
export type State =
  /** Nothing has been sent. */
  | { readonly is: 'absent' }
  /** A status is being sent. A status must not stay, and only the answer gives the id to remove it by. */
  | { readonly is: 'opening' }
  /** It was sent with no answer, so it may be there. */
  | { readonly is: 'unconfirmed'; readonly send: FirstSend<Draft> }
  /** The reader deleted it, so it is not put back. */
  | { readonly is: 'lost' }
  /** It is in the chat. It shows `content`, which is missing for a message that was begun another way. */
  | ({ readonly is: 'posted'; readonly content?: Content } & Posted)
  /** It was in the chat, but an edit or an append had no answer or its stream was gone, and no edit has worked since. */
  | ({ readonly is: 'uncertain' } & Posted);

interface Posted {
  readonly editor: Editor;
  /** What it was last known to show of this reply. */
  readonly shown: Shown | undefined;
  /** Whether it can show nothing but a status, and so is removed if the reply ends now. */
  readonly isOnlyStatus: boolean;
}

export type InChat = Extract<State, Posted>;

export const ABSENT: State = { is: 'absent' };

export const isInChat = (state: State): state is InChat => state.is === 'posted' || state.is === 'uncertain';

export const showing = (editor: Editor, draft: Draft, content: Content): State => ({
  is: 'posted',
  editor,
  content,
  shown: { id: editor.id, update: draft, isPartial: false },
  isOnlyStatus: draft.status === true,
});

/** After an edit to `draft` that had no answer. */
export const uncertainAfter = ({ editor, shown, isOnlyStatus }: InChat, draft: Draft): State => ({
  is: 'uncertain',
  editor,
  shown,
  isOnlyStatus: isOnlyStatus && draft.status === true,
});
