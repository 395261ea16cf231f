import type { Observable } from 'rxjs';
import { abortable, KnownFailure } from '../../lib/transport/index.js';

/** As much of grammY's `Api` as is used, so `bot.api`, `ctx.api` and their flavours all fit. */
interface GrammyApi {
  readonly token: string;
  readonly options?: object | undefined;
  readonly raw: object;
  readonly config: { installedTransformers(): readonly unknown[] };
}

/** Telegraf's `bot.telegram` or `ctx.telegram`. */
interface TelegrafApi {
  readonly token: string;
  readonly callApi: (...args: never[]) => Promise<unknown>;
}

export type TelegramApi = GrammyApi | TelegrafApi;

export interface Attachment {
  readonly name: string;
  readonly data: Uint8Array;
}

/** Gives the parameters that hold files. `attach` turns a file into the client's own type for one. */
type WithFiles = (attach: (file: Attachment) => object) => object;

/** Calls a method of the Bot API by its name, so a client need not be as new as the method. */
export type Requester = (method: string, payload: object, withFiles?: WithFiles) => Observable<unknown>;

type ApiCall = (method: string, payload: object, signal: AbortSignal) => Promise<unknown>;
type Transformer = (next: ApiCall, ...call: Parameters<ApiCall>) => Promise<unknown>;
type ApiClass = new (
  token: string,
  options: object | undefined,
) => {
  readonly raw: Record<string, (payload: object, signal: AbortSignal) => Promise<unknown>>;
  readonly config: { use(...transformers: readonly unknown[]): unknown };
};

/** Wraps a call's outcome in a plain error, so that the bot's transformers see no 429 or 5xx to retry. */
class Concealed extends Error {
  readonly #outcome: Promise<unknown>;

  constructor(outcome: Promise<unknown>) {
    super('The call failed for now, and is left for rxjs-reply to try again.');
    this.#outcome = outcome;
  }

  static reveal(this: void, error: unknown): Promise<unknown> {
    return error instanceof Concealed ? error.#outcome : Promise.reject(error);
  }
}

const isTemporary = (answer: unknown): boolean => Object(answer).error_code === 429 || Object(answer).error_code >= 500;

/** A plugin such as `auto-retry` would wait out a temporary failure, and repeat the send without our knowing. */
const conceal: Transformer = async (next, ...call) => {
  const outcome = next(...call);
  if (await outcome.then(isTemporary, () => true)) throw new Concealed(outcome);
  return outcome;
};

const reveal: Transformer = (next, ...call) => next(...call).catch(Concealed.reveal);

/** Copies the `Api` as grammY does for each update, with our two transformers around the bot's own. */
function throughGrammy(api: GrammyApi): ApiCall {
  const { raw, config } = new (api.constructor as ApiClass)(api.token, api.options);
  config.use(conceal, ...api.config.installedTransformers(), reveal);
  return (method, payload, signal) => raw[method]!(payload, signal);
}

const throughTelegraf =
  (api: TelegrafApi): ApiCall =>
  (method, payload, signal) =>
    Reflect.apply(api.callApi, api, [method, payload, { signal }]);

/** grammY knows a file only by its class. It is loaded here, so that a bot on Telegraf need not have it. */
async function attachForGrammy(api: GrammyApi, payload: object, withFiles: WithFiles): Promise<object> {
  const grammy = await import('grammy').catch(() => undefined);
  if (grammy && api instanceof grammy.Api)
    return { ...payload, ...withFiles(({ name, data }) => new grammy.InputFile(data, name)) };
  const reason = "Files need an Api from the copy of 'grammy' that rxjs-reply imports. Install only one.";
  throw new KnownFailure({ kind: 'badFile', reason });
}

/** Beside a file, Telegraf takes most objects for files too, and drops them. The `Buffer` is a view, and no copy. */
function attachForTelegraf(payload: object, withFiles: WithFiles): object {
  const fields = Object.entries(payload).map(([key, value]) => [
    key,
    typeof value === 'object' ? JSON.stringify(value) : value,
  ]);
  const files = withFiles(({ name, data }) => ({
    // oxlint-disable-next-line no-restricted-globals -- Telegraf takes no other bytes, and itself needs Node's globals.
    source: Buffer.from(data.buffer, data.byteOffset, data.length),
    filename: name,
  }));
  return { ...Object.fromEntries(fields), ...files };
}

export function requester(api: TelegramApi): Requester {
  if (typeof api?.token !== 'string' || !('callApi' in api || ('raw' in api && 'options' in api))) {
    // The value is not shown, since a token is a likely mistake here.
    throw new RangeError("api must be grammY's ctx.api or bot.api, or Telegraf's ctx.telegram or bot.telegram.");
  }
  const call = 'callApi' in api ? throughTelegraf(api) : throughGrammy(api);
  const attach = async (payload: object, withFiles: WithFiles): Promise<object> =>
    'callApi' in api ? attachForTelegraf(payload, withFiles) : attachForGrammy(api, payload, withFiles);
  return (method, payload, withFiles) =>
    abortable(async (signal) => call(method, withFiles ? await attach(payload, withFiles) : payload, signal));
}
