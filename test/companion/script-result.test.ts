import { expect, test, vi } from 'vitest';
import { runScript } from '../../src/companion/features/scripts/run-script';

test('a result is packed up to each limit, and refused past it', async () => {
  for (const name of ['Window', 'Node', 'NodeList', 'HTMLCollection', 'DOMTokenList']) vi.stubGlobal(name, class {});
  const run = (source) => runScript({ source, isCalled: false, most: { characters: 12, values: 4 } });
  expect(await run('[1, 2n, 3]')).toEqual({ json: '[1,"2",3]' });
  expect(await run("'x'.repeat(12)")).toEqual({ value: 'x'.repeat(12) });
  for (const source of ['[1, 2, 3, 4]', "['x'.repeat(9)]", "'x'.repeat(13)"])
    expect(await run(source)).toEqual({ tooLarge: true });
});
