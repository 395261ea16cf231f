// Mattermost's posts and files, with its rate limit switched on. A channel exists as soon as it is named by an id.
import { mattermostTransport } from '../../channels/mattermost/transport.js';
import { firstAddress, LONGEST_POST, mentionsIn } from '../platforms/mattermost.js';
import { codePoints } from '../platforms/platform.js';
import { createFake } from './fake.js';
import type { FakeFile, FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const idOf = (name: string | number) => String(name).padStart(26, 'x');

export const TOKEN = idOf('mattermostsecret');
/** Every channel starts with the reader's post, and a reply to that. */
export const QUESTION = idOf('question');
export const FOLLOW_UP = idOf('followup');
export const LARGEST_FILE = 1000;

const NONCE_LIFE_MS = 30_000;
const BURST = 100;
const REFILL_MS = 100;
const MOST_FILES = 10;
const POST = /^\/api\/v4\/posts\/(\w{26})(\/patch)?$/;

interface Post extends Shown {
  readonly channelId: string;
  readonly rootId: string;
  readonly props: any;
  /** Only a new post notifies. */
  readonly pings: readonly string[];
}

export const refusal = (status: number, id: string): FakeResponse => ({
  status,
  body: { id, message: 'An error.', detailed_error: '', request_id: idOf('request'), status_code: status },
});

const forbidden = () => refusal(403, 'api.context.permissions.app_error');
const invalid = () => refusal(400, 'api.context.invalid_body_param.app_error');
const throttled = (ms: number): FakeResponse => ({
  status: 429,
  headers: { 'retry-after': String(Math.ceil(ms / 1000)) },
  body: 'limit exceeded\n',
});

const actionsOf = (props: any): any[] => (props?.attachments ?? []).flatMap(({ actions = [] }) => actions);

function refuseContent({ message, props }: any): FakeResponse | undefined {
  if (typeof message !== 'string') return invalid();
  if (codePoints(message) > LONGEST_POST) return refusal(400, 'model.post.is_valid.message_length.app_error');
  const isBroken = ({ id, name, integration }: any) => !/^[a-z\d]+$/i.test(id) || !name || !integration?.url;
  return actionsOf(props).some(isBroken) ? invalid() : undefined;
}

export function fakeMattermost({ allowsEdits = true } = {}) {
  const posts = new Map<string, Post>();
  const files = new Map<string, { channelId: string; file: FakeFile }>();
  const pending = new Map<string, { id: string; at: number }>();
  /** The addresses that the server has fetched for a preview. */
  const fetched: string[] = [];
  let lastId = 0;
  let due = 0;

  function save(post: Omit<Post, 'content' | 'props'>, { message, props = {} }: any): FakeResponse {
    const address = 'attachments' in props ? undefined : firstAddress(message);
    if (address) fetched.push(address);
    const buttons = actionsOf(props).map(({ name, integration }) => ({
      label: name,
      data: integration.context.button,
    }));
    const caption = post.file && message ? { text: message } : undefined;
    posts.set(post.id, {
      ...post,
      content: { text: post.file?.name ?? message },
      caption,
      props,
      buttons: buttons.length > 0 ? buttons : undefined,
    });
    return { body: { id: post.id, message, props } };
  }

  function create(body: any): FakeResponse {
    const { channel_id: channelId, root_id: rootId = '', pending_post_id: nonce, file_ids: ids = [] } = body;
    if (!/^\w{26}$/.test(channelId) || channelId === idOf('closed')) return forbidden();
    const first = pending.get(nonce);
    if (first && Date.now() - first.at < NONCE_LIFE_MS) return { status: 201, body: { id: first.id } };
    if (![QUESTION, ''].includes(rootId)) return refusal(400, 'api.post.create_post.root_id.app_error');
    if (ids.length > MOST_FILES) return refusal(400, 'model.post.is_valid.file_ids.app_error');
    const refused = refuseContent(body);
    if (refused) return refused;
    // A file that is another channel's, or already has a post, is left out with no error.
    const attached = ids.flatMap((id) => (files.get(id)?.channelId === channelId ? [files.get(id)!.file] : []));
    for (const id of ids) files.delete(id);
    const id = idOf(++lastId);
    if (nonce) pending.set(nonce, { id, at: Date.now() });
    const pings = [body.message, ...(body.props?.attachments ?? []).map(({ text = '' }) => text)].flatMap(mentionsIn);
    return {
      status: 201,
      ...save({ id, channelId, rootId, files: ids.length > 0 ? attached : undefined, file: attached[0], pings }, body),
    };
  }

  function store({ channel_id: channelId, files: file }: any): FakeResponse {
    if (!channelId || !file?.bytes) return invalid();
    if (file.bytes.length > LARGEST_FILE) return refusal(413, 'api.file.upload_file.too_large_detailed.app_error');
    const id = idOf(`file${++lastId}`);
    files.set(id, { channelId, file });
    return { status: 201, body: { file_infos: [{ id, name: file.name }], client_ids: [] } };
  }

  function handle({ method, path, headers, body }: FakeRequest): FakeResponse {
    const waitMs = due - Date.now() - BURST * REFILL_MS;
    if (waitMs > 0) return throttled(waitMs);
    due = Math.max(due, Date.now()) + REFILL_MS;
    if (headers['authorization'] !== `Bearer ${TOKEN}`) {
      const { body: error } = refusal(401, 'api.context.session_expired.app_error');
      return { status: 401, body: { ...(error as object), detailed_error: `token=${headers['authorization']}` } };
    }
    const route = `${method} ${path}`;
    if (route === 'POST /api/v4/posts') return create(body);
    if (route === 'POST /api/v4/files') return store(body);
    if (route === 'POST /api/v4/users/me/typing') return body.channel_id ? { body: { status: 'OK' } } : invalid();

    const [, id, isPatch] = POST.exec(path) ?? [];
    if (!id || Boolean(isPatch) !== (method === 'PUT')) return refusal(404, 'api.context.404.app_error');
    const post = posts.get(id);
    if (method === 'GET') return post ? { body: { id } } : refusal(404, 'app.post.get.app_error');
    if (!post || !allowsEdits) return forbidden();
    if (method === 'PUT') return refuseContent(body) ?? save(post, { props: post.props, ...body });
    posts.delete(id);
    return { body: { status: 'OK' } };
  }

  const fake = createFake({
    handle,
    throttle: (_request, ms) => throttled(ms),
    deletePreview: ({ method, path }) => method === 'PUT' && posts.delete(POST.exec(path)?.[1] ?? ''),
  });
  return {
    fake,
    fetched,
    read: (channelId: string) => [...posts.values()].filter((post) => post.channelId === channelId),
  };
}

export const account = ({ url, fetch }: Pick<Wire, 'url' | 'fetch'>) => ({ url, token: TOKEN, fetch });

export const subject: Subject = {
  name: 'mattermost',
  variants: ['private', 'thread'],
  secrets: [TOKEN],
  create() {
    const { fake, read } = fakeMattermost();
    return { fake, read: (_variant, n) => read(idOf(`channel${n}`)) };
  },
  connect: (wire) => (variant, n) =>
    mattermostTransport({
      ...account(wire),
      channelId: idOf(`channel${n}`),
      buttonUrl: 'https://bot.invalid/click',
      ...(variant === 'thread' ? { rootId: QUESTION } : { chat: 'private' }),
    }),
};
