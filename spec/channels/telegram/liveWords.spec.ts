import { expect, it } from 'vitest';
import { chunkText, telegram } from '../../../index.js';

const render = (markdown: string) => chunkText(markdown, telegram)[0]!;
const codeIn = ({ text, entities = [] }: ReturnType<typeof render>) =>
  entities.filter(({ type }) => type === 'code').map(({ offset, length }) => text.slice(offset, offset + length));

// Left as they are, TDLib finds a mention or a command in each.
it.for([
  ['hi @\u0333someone', '@\u0333someone'],
  ['x /\u033fstart', '/\u033fstart'],
  ['@a**bcd**', '@a'],
  ['@\u0333**someone**', '@\u0333'],
  ['/\u0333*start*', '/\u0333'],
] as const)('shows as code what Telegram would make live in %j', ([markdown, code]) => {
  expect(codeIn(render(markdown))).toEqual([code]);
});

it('breaks a mention whose first letter has a style of its own', () => {
  expect(render('@**a**bcd').text).toBe('@\u2060abcd');
});

it('leaves alone a name that is too short', () => {
  expect(codeIn(render('@a and b'))).toEqual([]);
});
