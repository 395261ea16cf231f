import { expect, it } from 'vitest';
import { readDocument } from '../../../lib/markdown/readDocument.js';
import { htmlWriter } from '../../../lib/render/index.js';

it.each([
  ['**a *b*** ~~c~~ `d<`', '<p><strong>a <em>b</em></strong> <del>c</del> <code>d&lt;</code></p>'],
  ['## a\nb\nc\n\n---', '<h2>a</h2><p>b<br>c</p><hr>'],
  ['<script>"a"</script>', '<p>&lt;script&gt;&quot;a&quot;&lt;/script&gt;</p>'],
  ['[a](https://example.com/?a=1&b="2")', '<p><a href="https://example.com/?a=1&amp;b=%222%22">a</a></p>'],
  ['[a](javascript:alert(1))', '<p>a (javascript:alert(1))</p>'],
  [
    '[**http://a.example** x](http://b.example)',
    '<p><a href="http://b.example"><strong>http://a.example</strong> x</a></p>',
  ],
  ['[http://a.example/*x*](http://a.example/*x*)', '<p><a href="http://a.example/*x*">http://a.example/*x*</a></p>'],
  ['see https://example.com.', '<p>see <a href="https://example.com">https://example.com</a>.</p>'],
  ['```js\na < b\n```', '<pre><code class="language-js">a &lt; b</code></pre>'],
  ['```"><b>\na\n```', '<pre><code>&quot;&gt;&lt;b&gt;\na</code></pre>'],
  ['> - [x] a\n>   - b', '<blockquote><ul><li>☑ a<ul><li>b</li></ul></li></ul></blockquote>'],
  ['1. a\n2. b\n7. c', '<ol><li>a</li><li>b</li></ol><ol start="7"><li>c</li></ol>'],
  [
    '| a | b |\n|---|--:|\n| 1 |',
    '<table><thead><tr><th>a</th><th align="right">b</th></tr></thead>' +
      '<tbody><tr><td>1</td><td align="right"></td></tr></tbody></table>',
  ],
])('writes %j', (markdown, html) => {
  expect(htmlWriter()(readDocument(markdown))).toBe(html);
});
