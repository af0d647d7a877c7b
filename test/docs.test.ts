import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : []));
const within = (node) => [node, ...(node.children ?? []).flatMap(within)];
const trees = new Map(
  [...pagesIn('.'), ...pagesIn('docs')].map((page) => [page, within(fromMarkdown(readFileSync(page, 'utf8')))]),
);

const anchorOf = (heading) =>
  within(heading)
    .map(({ value = '' }) => value.toLowerCase())
    .join('')
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
const anchorsIn = (page) => trees.get(page).flatMap((node) => (node.type === 'heading' ? anchorOf(node) : []));

const linksIn = (page) =>
  trees
    .get(page)
    .filter(({ url }) => url && !url.startsWith('https:'))
    .map(({ url }) => url.split('#'))
    .map(([path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));

test.each([...trees.keys()])('each link in %s leads to a file and a heading', (page) => {
  const works = ({ file, anchor }) => existsSync(file) && (!anchor || anchorsIn(file).includes(anchor));
  expect(linksIn(page).filter((link) => !works(link))).toEqual([]);
});

test('the README leads to every page', () => {
  expect(linksIn('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(pagesIn('docs')));
});
