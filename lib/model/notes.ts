/** Why a reply went the way it did. */
export interface Note {
  readonly code: string;
  /** The setting to change, where there is one. */
  readonly key?: string;
  readonly message: string;
}
