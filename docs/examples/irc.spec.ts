// `npm run test:irc` tries the transport against a real server.
import { chunkText } from 'rxjs-reply';
import { checkChannel } from 'rxjs-reply/testing';
import { expect, it } from 'vitest';
import { irc } from './irc.js';

it('conforms', () => {
  expect(checkChannel(irc)).toEqual([]);
});

it("sends a line at a time, with styles and none of the model's control characters", () => {
  const texts = chunkText('**So** \x01VERSION\x01\r\nQUIT :bye\n\n- *a*', irc).map(({ text }) => text);
  expect(texts).toEqual(['\x02So\x02 VERSION', 'QUIT :bye', '• \x1da\x1d']);
});
