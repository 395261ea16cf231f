import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ConfigError, discord, markdown, parseConfig, planReply } from '../../../index.js';
import { FULL, keysOf } from './fixtures.js';

const onDiscord = (keys) => ({ channels: { discord: keys } });
const inDefaults = (keys) => ({ agents: { defaults: keys } });

function errorOf(file) {
  try {
    parseConfig(file);
  } catch (error) {
    return error;
  }
  throw new Error('It parsed.');
}

describe('the usual other ways to write a file', () => {
  const clean = JSON.stringify(FULL, null, 2);

  it.each([
    ['an object', FULL],
    ['comments', `// mine\n${clean.replaceAll('{\n', '{ /* a */ // b\n')}`],
    ['trailing commas', clean.replace(/\n *\}/g, ',$&')],
    ['a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['capitals and spaces', clean.replace('"on"', '"On"').replace('"sentence"', '" SENTENCE "')],
    ['true for "on"', clean.replace('"on"', 'true').replace('"off"', 'false')],
    ['"on" for true', clean.replaceAll('true', '"on"')],
    ['quoted numbers', clean.replace(/: (\d+)/g, ': "$1"')],
  ])('gives the same configuration for %s', (_way, file) => {
    expect(parseConfig(file)).toEqual(parseConfig(clean));
  });
});

describe('wrong values', () => {
  it('lists every problem with its path, what was found and what is allowed', () => {
    const error = errorOf(`{
      agents: { defaults: { blockStreamingDefault: 'yes', blockStreamingChunk: { minChars: 900, maxChars: 100 } } },
      channels: { slack: { textChunkLimit: NaN, draftChunk: [], accounts: { 'a b': { blockStreaming: null } } } },
    }`);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.problems[0].key).toBe('agents.defaults.blockStreamingDefault');
    expect(error.message.split('\n  ')).toEqual([
      'The configuration has 5 problems:',
      'agents.defaults.blockStreamingDefault must be one of "off", "on", but it is "yes".',
      'agents.defaults.blockStreamingChunk.minChars must be at most agents.defaults.blockStreamingChunk.maxChars (100), but it is 900.',
      'channels.slack.textChunkLimit must be a whole number from 1 to 2147483647, but it is NaN.',
      'channels.slack.draftChunk must be an object, but it is a list.',
      'channels.slack.accounts["a b"].blockStreaming must be true or false, but it is null.',
    ]);
  });

  it.each(['', '2,000', '0x10', '1e3', 1.5, -1, 0, true, Infinity, 2 ** 31])('refuses %j as a limit', (value) => {
    expect(errorOf(onDiscord({ textChunkLimit: value })).message).toContain('must be a whole number');
  });

  it.each([
    [undefined, 'undefined'],
    ['[]', 'a list'],
    [Buffer.from('{}'), 'a Buffer'],
    [Promise.resolve('{}'), 'a Promise'],
  ])('refuses %o in place of a file', (file, found) => {
    expect(errorOf(file).message).toContain(`but it is ${found}.`);
  });

  it.each([
    ['{\r\n  a: 1\r\n  b: 2 }', 'line 3, column 3: unexpected character'],
    ['\ufeff{ a 1 }', 'line 1, column 5'],
    ['openclaw.json', 'line 1, column 1: its text must begin with "{"'],
    ['{ a: {', 'line 1, column 7: it ends too soon'],
  ])('places the syntax error in %j', (text, place) => {
    expect(errorOf(text).message).toContain(place);
  });

  it.each(['!'.repeat(5_000_001), '雨'.repeat(2_000_000)])('refuses over 5 MB unread, case %#', (text) => {
    expect(errorOf(text).message).toContain('larger than 5 MB');
  });

  it('throws nothing but a ConfigError, whatever the values', () => {
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(FULL.channels.discord), 'streaming'), fc.jsonValue(), (key, value) => {
        const file = { channels: { discord: { [key]: value }, slack: 1 } };
        expect(errorOf(file)).toBeInstanceOf(ConfigError);
      }),
    );
  });
});

describe('near misses', () => {
  it.each([
    [onDiscord({ blockStreming: true }), 'blockStreaming'],
    [onDiscord({ text_chunk_limit: 5 }), 'textChunkLimit'],
    [onDiscord({ streaming: { mdoe: 'off' } }), 'mode'],
    [onDiscord({ markdown: { table: 'code' } }), 'tables'],
    [onDiscord({ acounts: { work: { blockStreaming: true } } }), 'accounts'],
    [inDefaults({ blockStreamingChunk: { minchar: 1 } }), 'minChars'],
    [{ chanels: { discord: { streaming: 'partial' } } }, 'channels'],
    [{ blockStreamingDefault: 'on' }, 'agents.defaults.blockStreamingDefault'],
    [{ agents: { humanDelay: {} } }, 'agents.defaults.humanDelay'],
    [onDiscord({ blockStreamingChunk: {} }), 'agents.defaults.blockStreamingChunk'],
    [inDefaults({ textChunkLimt: 5 }), 'channels.<id>.textChunkLimit'],
    [{ channels: { streamMode: 'off' } }, 'channels.<id>.streamMode'],
  ])('says what %j likely means', (file, meant) => {
    expect(errorOf(file).message).toContain(`Did you mean ${meant}?`);
  });
});

describe('streaming keys that have no effect', () => {
  it.each([
    [onDiscord({ replyToMode: 'batched' }), 'channels.discord.replyToMode'],
    [onDiscord({ markdown: { tables: 'off' } }), 'channels.discord.markdown.tables'],
    [onDiscord({ tables: 'code' }), 'channels.discord.tables'],
    [onDiscord({ streaming: { progress: { maxLines: 4 } } }), 'channels.discord.streaming.progress'],
    [onDiscord({ replyToModeByChatType: {} }), 'channels.discord.replyToModeByChatType'],
    [onDiscord({ dm: { replyToMode: 'all' } }), 'channels.discord.dm.replyToMode'],
    [inDefaults({ humanDelay: { remarks: 'mine' } }), 'agents.defaults.humanDelay.remarks'],
    [{ $include: './other.json5' }, '$include'],
    [{ channels: { $include: './other.json5' } }, 'channels.$include'],
    [{ channels: { defaults: { blockStreaming: true } } }, 'channels.defaults.blockStreaming'],
    [{ agents: { entries: { main: { humanDelay: {} } } } }, 'agents.entries.main.humanDelay'],
    [{ agents: { list: [{ humanDelay: {} }] } }, 'agents.list.0.humanDelay'],
    [{ agents: { entries: { main: { typingMode: 'never' } } } }, 'agents.entries.main.typingMode'],
    [{ agents: { entries: { $include: './agents.json5' } } }, 'agents.entries.$include'],
  ])('gives a note for %j', (file, key) => {
    expect(keysOf(planReply(parseConfig(file), discord), 'ignored')).toEqual([key]);
  });

  it("keeps one channel's notes out of another's plan", () => {
    expect(keysOf(planReply(parseConfig(onDiscord({ replyToMode: 'batched' })), markdown), 'ignored')).toEqual([]);
  });
});

describe('the rest of the file', () => {
  it('is left alone', () => {
    const file = {
      plugins: { voice: { streaming: { enabled: true } }, more: { $include: './plugins.json5' } },
      tools: { fetch: { maxChars: 5 } },
      channels: { signal: { account: '+15550100', groups: { '*': {} }, enabled: true, mode: 'socket' } },
    };
    expect(parseConfig(file)).toMatchObject({ settings: [], ignored: [] });
  });

  it('is not kept', () => {
    expect(JSON.stringify(parseConfig(FULL))).not.toContain('hunter2');
  });

  it.each([
    { channels: { discord: 'hunter2' } },
    onDiscord({ accounts: { work: 'hunter2' } }),
    onDiscord({ token: 'hunter2', blockStreming: 'hunter2' }),
    onDiscord({ streamMode: { token: 'hunter2' } }),
    onDiscord({ streamMode: 'hunter2-in-the-wrong-place' }),
    '{ token: hunter2 }',
  ])('is not quoted in the error for %j', (file) => {
    const error = errorOf(file);
    expect(error.stack + JSON.stringify(error)).not.toContain('hunter2');
  });

  it.each(['__proto__', 'constructor'])('takes %s as just a key', (name) => {
    const config = parseConfig(`{
      ${name}: { polluted: true },
      channels: { discord: { ${name}: { textChunkLimit: 5 }, accounts: { ${name}: { textChunkLimit: 7 } } } },
    }`);
    const limit = (account) => planReply(config, { channel: discord, chat: 'private', account }).chunk.textChunkLimit;
    expect([limit(undefined), limit(name)]).toEqual([2000, 7]);
    expect({}).not.toHaveProperty('polluted');
  });
});
