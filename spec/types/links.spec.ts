import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, it } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const PAGES = ['README.md', 'CHANGELOG.md', 'docs/examples/README.md', 'docs/playground/README.md'].concat(
  readdirSync(new URL('docs', ROOT))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
);

const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];
const textOf = (node) => node.value ?? node.children.map(textOf).join('');

/** GitHub's anchor for a heading: `fromStream(open, pick)` has `#fromstreamopen-pick`. */
const anchorOf = (heading) =>
  `#${textOf(heading)
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-')}`;

const pages = new Map(
  PAGES.map((page) => {
    const address = new URL(page, ROOT);
    const nodes = nodesIn(fromMarkdown(readFileSync(address, 'utf8')));
    const links = nodes.filter(({ url }) => url && !URL.canParse(url)).map(({ url }) => url);
    return [address.pathname, { links, anchors: nodes.filter(({ type }) => type === 'heading').map(anchorOf) }];
  }),
);

it.for(PAGES)('links from %s only to files and headings that exist', (page) => {
  const from = new URL(page, ROOT);
  const broken = pages.get(from.pathname)?.links.filter((link) => {
    const to = new URL(link, from);
    return to.hash ? !pages.get(to.pathname)?.anchors.includes(to.hash) : !existsSync(to);
  });
  expect(broken).toEqual([]);
});
