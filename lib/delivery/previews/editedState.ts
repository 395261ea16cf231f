import type { Content, Draft, SendOptions } from '../../model/index.js';
import type { Editor } from './editor.js';
import type { Shown } from './preview.js';

/** What the chat holds of the message being written. */
export type State =
  | { readonly is: 'absent' }
  /** The reader deleted it, so it is not put back. */
  | { readonly is: 'lost' }
  /** It was sent, with no answer. It may be there. */
  | { readonly is: 'unconfirmed'; readonly draft: Draft; readonly options: SendOptions; readonly since: number }
  | Posted;

export interface Posted {
  readonly is: 'posted';
  readonly id: string;
  readonly editor: Editor;
  /** Missing when the last edit had no answer. */
  readonly content?: Content;
  /** What it was last known to show of this reply. */
  readonly shown: Shown | undefined;
  /** Whether it must not stay: it only shows a status, or another message has taken its place. */
  readonly temporary: boolean;
  /** An edit timed out, and could still arrive after the last one. */
  readonly unsafe?: boolean;
  /** A draft's edit or append had no answer, or its stream was gone, and no edit has worked since. */
  readonly inDoubt?: boolean;
}

export const ABSENT: State = { is: 'absent' };

export const posted = ({ id, editor }: Pick<Posted, 'id' | 'editor'>, draft: Draft): Posted => ({
  is: 'posted',
  id,
  editor,
  content: draft,
  shown: { update: draft, isPartial: false },
  inDoubt: false,
  temporary: draft.status === true,
});

/** After an edit to `draft` that had no answer. */
export const doubted = ({ id, editor, shown, temporary, unsafe }: Posted, draft: Draft, timedOut: boolean): Posted => ({
  is: 'posted',
  id,
  editor,
  shown,
  inDoubt: true,
  temporary: temporary && draft.status === true,
  unsafe: timedOut || unsafe === true,
});
