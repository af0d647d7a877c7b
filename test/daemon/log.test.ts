import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLog } from '../../src/daemon/log';
import { scratchFolder } from '../scratch';

test('the log stays under its cap, in whole lines, with the newest kept', () => {
  const path = join(scratchFolder(), 'a.log');
  const log = openLog(path, String);
  for (let count = 1; count <= 3000; count++) log(`${'é'.repeat(500)}\n${count}`);
  const text = readFileSync(path, 'utf8');
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1024 * 1024);
  expect(text).toMatch(/^(\d{4}-\S+ é{500}\\n\d+\n)+$/);
  expect(text.endsWith('3000\n')).toBe(true);
});
