import type { Failure } from '../model/index.js';

/** With these no connection was made, so the request had no effect. */
const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT']);

/** What it means that `fetch` rejected. Only the error's code is quoted, as its text may hold a URL with a token. */
export function networkFailure(platform: string, error: unknown): Failure {
  const { code: ownCode, cause } = Object(error) as { code?: unknown; cause?: { code?: unknown } };
  const code = [cause?.code, ownCode].find((value) => typeof value === 'string');
  if (code !== undefined && NEVER_CONNECTED.has(code)) {
    return { kind: 'retry', reason: `${platform} could not be reached (${code}). Check the network and the API root.` };
  }
  return { kind: 'unsure', reason: `${platform} gave no readable answer${code ? ` (${code})` : ''}.` };
}

/** Whether a request that got this HTTP status may have had its effect all the same. */
export const leavesDoubt = (status: number): boolean => status >= 500 || status === 408;
