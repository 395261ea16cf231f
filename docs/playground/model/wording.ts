export interface PageNote {
  readonly title: string;
  readonly message: string;
}

export const seconds = (ms: number): string => (ms / 1000).toFixed(1);

export const noteIf = (holds: boolean, title: string, message: string): PageNote[] =>
  holds ? [{ title, message }] : [];
