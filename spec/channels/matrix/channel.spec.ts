import { expect, it } from 'vitest';
import { chunkText, matrix } from '../../../index.js';
import { violations } from '../../platforms/matrix.js';

it.for([
  ['`<b>` \\<mx-reply>', '<p><code>&lt;b&gt;</code> &lt;mx-reply&gt;</p>'],
  ['[Al](https://matrix.to/#/@al:x.org)', '<p>Al (https://matrix.to/#/@al:x.org)</p>'],
  ['[Ask here](https://matrix.to/#/#help:x.org)', '<p>Ask here (https://matrix.to/#/#help:x.org)</p>'],
  ['[Al](https://matrix.to/?a#/@al:x.org)', '<p>Al (https://matrix.to/?a#/@al:x.org)</p>'],
  ['| a |\n|--:|\n| b |', '<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr></tbody></table>'],
])('writes %j as HTML that Matrix allows', ([markdown, html]) => {
  expect(chunkText(markdown, matrix)).toMatchObject([{ html }]);
});

it.for([
  ['| a | b |\n|-|-|\n| 1 | 2 |', '<p>a | b</p><ul><li><strong>1</strong>: 2</li></ul>'],
  [
    '> | a | b | c |\n> |-|-|-|\n> | 1 | 2 | 3 |',
    '<blockquote><p>a: <strong>1</strong></p><ul><li>b: 2 · c: 3</li></ul></blockquote>',
  ],
])('writes %j as a list when asked to', ([markdown, html]) => {
  expect(chunkText(markdown, matrix, { tables: 'bullets' })).toMatchObject([{ html }]);
});

it.for([
  ['a leading quote', '> a'],
  ['a language with markup', '```a"><b>\nx\n```'],
  ['text that grows when it is escaped', '& " '.repeat(20_000)],
  ['wide text', '雨が降る。'.repeat(8000)],
  ['deep quotes', `${'> '.repeat(150)}a`],
  ['deep lists', `${'- '.repeat(150)}a`],
])('breaks no rule with %s, at any limit', ([, markdown]) => {
  expect(chunkText(markdown, matrix, { textChunkLimit: 60_000 }).flatMap(violations)).toEqual([]);
});

it.for([
  ['<script>a</script>', 'unknown tag'],
  ['<p onclick="a">a</p>', 'refused attribute'],
  ['<p>a & b</p>', 'not escaped'],
  ['<p>a', 'not closed'],
  ['<li>a</li>', 'misplaced'],
  ['<a href="https://matrix.to/#/%40al:x.org">a</a>', 'mention'],
  ['a'.repeat(50_000), 'too large'],
])('has a reader that finds fault %#', ([html, kind]) => {
  expect(violations({ text: 'a', html })).toEqual([expect.stringMatching(`^${kind}`)]);
});
