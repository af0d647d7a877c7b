import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { partOf } from '../../../src/browser/markdown/cut';
import { mainContent } from '../../../src/browser/markdown/main-content';
import { writeMarkdown } from '../../../src/browser/markdown/write';
import type { Content, ContentElement, ContentKind } from '../../../src/protocol/page-content';

const SEEDED = { seed: 1, numRuns: 500 };

const element = (kind: ContentKind, children: Content[], more = {}): ContentElement => ({ kind, children, ...more });
const write = (...children: Content[]): string => writeMarkdown(element('block', children), (text) => text);
const textOf = (node: Nodes): string =>
  'children' in node ? node.children.map(textOf).join('') : node.type !== 'html' && 'value' in node ? node.value : '';
const awkward = fc.string({
  unit: fc.constantFrom(...'ab1 _*`[]()<>#-.!\\|é\n', '&amp;', '&', '<b>', '```'),
  maxLength: 8,
});

test('text stays text, whatever it holds and however it is marked', () => {
  const kinds = fc.subarray<ContentKind>(['link', 'strong', 'emphasis', 'code']);
  fc.assert(
    fc.property(fc.array(fc.tuple(awkward, kinds), { maxLength: 4 }), (runs) => {
      const marked = runs.map(([text, marks]) =>
        marks.reduce<Content>((inner, kind) => element(kind, [inner], { url: 'http://a/?b&c=(d' }), text),
      );
      const markdown = write(...marked);
      const given = runs.map(([text]) => text).join('');
      expect(textOf(fromMarkdown(markdown)).replace(/\s/g, ''), markdown).toBe(given.replace(/\s/g, ''));
      expect(markdown).not.toContain('&#x20;');
    }),
    SEEDED,
  );
});

test('the parts of a cut text are within the limit, and lose nothing', () => {
  const words = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\n\n', '🍵'), maxLength: 60 });
  fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 20 }), (whole, limit) => {
      const parts: string[] = [];
      for (let from: number | undefined = 0; from !== undefined;) {
        const { text, next } = partOf(whole, from, limit);
        expect([...text].length).toBeLessThanOrEqual(limit);
        parts.push(text);
        from = next;
      }
      expect(parts.join('').replaceAll('\n', '')).toBe(whole.replaceAll('\n', ''));
    }),
    SEEDED,
  );
});

const part = (landmark: string | undefined, ...children: Content[]): Content =>
  element('block', children, { landmark });
const title = element('heading', ['Title'], { level: 1 });
const LONG = 'Some long text of the page.';

test.each<[string, Content[], string, string[]]>([
  ['a title in the header', [part('header', 'Logo', title), part('main', LONG)], `# Title\n\n${LONG}`, ['header']],
  ['a title in no landmark', [title, 'Intro', part('main', LONG)], `# Title\n\nIntro\n\n${LONG}`, []],
  ['a dialog', [part('main', LONG), 'Ad', part('dialog', 'Sure?')], `${LONG}\n\nSure?`, ['2 characters of other text']],
  ['a main part with little in it', [part('main', 'Hi'), LONG], `Hi\n\n${LONG}`, []],
  ['several articles', [part('article', LONG), part('article', 'B'), part('footer', 'C')], `${LONG}\n\nB`, ['footer']],
  ['nothing but a menu', [part('navigation', 'Menu')], 'Menu', []],
])('the main content of a page with %s', (_, children, markdown, names) => {
  const { content, leftOut } = mainContent(element('block', children));
  expect([write(content), leftOut]).toEqual([markdown, names]);
});
