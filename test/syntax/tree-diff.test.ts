import { expect, test } from 'vitest';
import { changedLines } from '../../src/syntax/tree-diff';

const tree = (...lines: string[]): string => lines.join('\n');

test('a box that comes with a toast does not make all in it a change', async () => {
  const before = tree('- generic [ref=e2]:', '  - button "Save" [ref=e3]', '  - paragraph [ref=e4]: Line');
  const after = tree('- generic [ref=e1]:', before.replace(/^/gm, '  '), '  - status [ref=e5]: Saved');
  expect(await changedLines(before, after)).toBe('# at the end\n+   - status [ref=e5]: Saved');
  expect(await changedLines(after, before)).toBe('# at the end\n-   - status [ref=e5]: Saved');
  expect(await changedLines(after, after)).toBe('');
});

test('a change is placed by the ancestors that have a role', async () => {
  const cart = (total: number): string =>
    tree('- main [ref=e1]:', '  - generic [ref=e2]:', '    - list "Cart" [ref=e3]:', `      - listitem: ${total}`);
  expect(await changedLines(cart(1), cart(2))).toBe(
    '# in main > list "Cart"\n-       - listitem: 1\n+       - listitem: 2',
  );
});

test('a move to another level is a change, also between plain boxes', async () => {
  for (const parent of ['list', 'generic']) {
    const [inside, outside] = ['  ', ''].map((indent) => tree(`- ${parent}:`, '  - text: A', `${indent}- text: B`));
    expect(await changedLines(inside!, outside!)).toMatch(/^\+ - text: B$/m);
  }
});
