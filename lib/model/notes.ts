/** The codes of what `planReply` says about a configuration. */
type PlanCode =
  | 'adjusted'
  | 'block-default-off'
  | 'channel-not-enabled'
  | 'draft-active'
  | 'group-flood'
  | 'held-to-end'
  | 'ignored'
  | 'near-name'
  | 'no-preview'
  | 'other-defaults'
  | 'replies-scatter';

/** The codes of what happens while a reply is made into messages, and while those are delivered. */
type ShapingCode =
  | 'coalesced'
  | 'image-refused'
  | 'not-attached'
  | 'unsendable'
  | 'no-flush-point'
  | 'reset-too-late'
  | 'tool-call-as-text';
type DeliveryCode = AbsorbedCode | 'budget-local' | 'turns-local' | 'maybe-repeated' | 'rate-limited' | 'retrying';

/** The failures after which a reply goes on, or ends, another way. */
export type AbsorbedCode =
  | 'sent-plain'
  | 'sent-smaller'
  | 'sent-as-document'
  | 'sent-as-file'
  | 'sent-as-text'
  | 'sent-one-by-one'
  | 'file-not-sent'
  | 'buttons-not-sent'
  | 'draft-dropped'
  | 'preview-fallback'
  | 'preview-replaced'
  | 'preview-left'
  | 'stream-ended'
  | 'typing-failed'
  | 'typing-left'
  | 'not-replaced'
  | 'not-taken-back'
  | 'unconfirmed'
  | 'stalled'
  | 'stopped';

/** Why a reply went the way it did. */
export interface Note {
  readonly code: PlanCode | ShapingCode | DeliveryCode;
  /** The setting to change, where there is one. */
  readonly key?: string;
  readonly message: string;
}
