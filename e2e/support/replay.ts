import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './box';

/** Runs the flow, exports the session, and runs that with Playwright. */
export async function replay(box, flow) {
  await box.ok('run', '-', { input: flow });
  const notes = await box.notes('export', 'out/a.spec.ts');
  symlinkSync(join(root, 'node_modules'), box.path('node_modules'));
  const use = { launchOptions: { executablePath: await box.ok('install') } };
  box.write('playwright.config.js', `module.exports = ${JSON.stringify({ timeout: 150_000, use })}`);
  const cli = join(root, 'node_modules/@playwright/test/cli.js');
  const run = async (env = {}) => {
    const { stdout, stderr } = await box.spawn(process.execPath, [cli, 'test', 'out'], {
      env: { ...env, TEST_WORKER_INDEX: undefined },
    });
    return stdout + stderr;
  };
  return { notes, run };
}
