/** The model fell silent, and no tool was running. */
export class StallError extends Error {
  override readonly name = 'StallError';

  constructor(stallMs: number) {
    super(`The model was silent for ${stallMs} ms while no tool ran. If it needs longer, raise stallMs.`);
  }
}
