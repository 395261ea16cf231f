/** A file that a model or a tool has made. Its bytes are passed on, and never copied or changed. */
export interface ReplyFile {
  readonly name: string;
  readonly mediaType: string;
  readonly data: Uint8Array;
  /** Marks a code block of the answer, and may be empty. Such a file counts for `seen`, and goes as text if it must. */
  readonly language?: string;
  /** The Markdown that `attach` made it of. That counts for `seen`, and is sent if the file cannot be. */
  readonly standsFor?: string | undefined;
  /** Markdown to show with the file. Where the platform cannot carry it, it follows as a message. */
  readonly caption?: string | undefined;
  /** `voice` makes audio a voice message. `document` keeps an image, audio or video a plain download. */
  readonly as?: 'voice' | 'document' | undefined;
}

/** A click on one with `data` comes back to the bot. One with a `url` opens it. */
export type Button =
  { readonly label: string; readonly data: string } | { readonly label: string; readonly url: string };

/** A tool call of the reply. */
export interface ToolUse {
  readonly id: string;
  readonly name: string;
  /** Missing until the source has all of it. */
  readonly input?: unknown;
  readonly done: boolean;
  /** It failed, or was denied. */
  readonly error?: true;
  /** It waits for the reader's approval. */
  readonly waiting?: true;
  /** Its last `tool_progress`. */
  readonly progress?: string;
  /** How long it has run, or ran. */
  readonly ms?: number;
}

/** An agent waits for the reader to allow something. */
export interface Approval {
  /** What the framework resumes by. */
  readonly id: string;
  /** The name of the tool, or else of the kind of request. */
  readonly name: string;
  readonly input?: unknown;
}
