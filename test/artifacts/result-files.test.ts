import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prune } from '../../src/artifacts/result-files';
import { scratchFolder } from '../scratch';

test('pruning goes by age, then by size, and spares what was just made', async () => {
  const folder = scratchFolder();
  for (const hours of [0, 1, 2, 100]) {
    const time = Date.now() / 1000 - hours * 3600;
    writeFileSync(join(folder, String(hours)), '1234567890');
    utimesSync(join(folder, String(hours)), time, time);
  }
  const left = async (bytes) => (await prune(folder, { ageMs: 72 * 3_600_000, bytes }), readdirSync(folder).sort());
  expect([await left(1000), await left(25), await left(1)]).toEqual([['0', '1', '2'], ['0', '1'], ['0']]);
});
