import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { root } from './box';

/** A flow's line that reads once, and so fails if the work before it was not waited for. */
export const holds = (condition) => `eval "if (!(${condition})) throw new Error('false')"`;

/** Exports the session as a Playwright test, which must pass. Gives its source. */
export async function replayInPlaywright(box, ...options) {
  await box.ok('export', 'out/a.spec.ts', ...options);
  symlinkSync(join(root, 'node_modules'), box.path('node_modules'));
  const use = { launchOptions: { executablePath: await box.ok('install') } };
  box.write('playwright.config.js', `module.exports = ${JSON.stringify({ timeout: 150_000, use })}`);
  const runner = join(root, 'node_modules/@playwright/test/cli.js');
  const replay = await box.spawn(process.execPath, [runner, 'test', 'out'], { env: { TEST_WORKER_INDEX: undefined } });
  expect(replay.stdout + replay.stderr).toContain('1 passed');
  return box.read('out/a.spec.ts');
}
