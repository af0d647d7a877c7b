import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { longestFirst, rememberRun } from '../../src/cli/suite/earlier-runs';

const ran = (name, durationMs, repeat?) => ({
  flow: { name },
  result: { status: 'passed', repeat, attempts: [{ durationMs }] },
});

test('the longest tests come first, after those that never ran, and repeats stay in their rounds', () => {
  const temp = mkdtempSync(join(tmpdir(), 'durations-'));
  onTestFinished(() => rmSync(temp, { recursive: true }));
  vi.stubEnv('TMPDIR', temp);
  rememberRun([ran('a', 100), ran('b', 900), ran('c', 400)], []);
  const order = (tests) =>
    longestFirst(tests)
      .map(({ flow }) => flow.name)
      .join('');
  expect(order([...'abcde'].map((name) => ran(name, 0)))).toBe('debca');
  expect(order([ran('a', 0, 1), ran('b', 0, 1), ran('a', 0, 2), ran('b', 0, 2)])).toBe('baba');
});
