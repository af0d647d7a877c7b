import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ResultFiles } from '../../src/artifacts/result-files';
import { scratchFolder } from '../scratch';

test('an existing file is whole at every moment of a write, and after one that fails', async () => {
  const folder = scratchFolder();
  const destination = join(folder, 'report.xml');
  writeFileSync(destination, 'old');
  let halfway;
  function* content() {
    yield 'half';
    // This is what a kill would leave.
    halfway = readFileSync(destination, 'utf8');
    throw new Error('no space');
  }
  await expect(new ResultFiles().write({ destination }, content())).rejects.toThrow('no space');
  expect([halfway, readFileSync(destination, 'utf8'), readdirSync(folder)]).toEqual(['old', 'old', ['report.xml']]);
});

test('a file that cannot be delivered is kept in the results folder', async () => {
  const [folder, results] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(folder, 'file'), '');
  const places = [join(folder, 'file/a.zip'), join(folder, 'a'.repeat(300)), folder];
  // Not even root can write there.
  if (process.platform === 'linux') places.push('/dev/full', '/proc/missing/deep/a.zip');
  for (const destination of places) {
    const source = join(folder, 'source');
    writeFileSync(source, destination);
    const { message } = await new ResultFiles(results).deliver({ destination, kind: 'trace' }, source).catch((e) => e);
    const [, kept] = /^Cannot write .* The trace is kept as (.*)$/.exec(message);
    expect([kept.startsWith(results), readFileSync(kept, 'utf8')]).toEqual([true, destination]);
  }
});
