import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './box';

/** A flow's line that reads once, and so fails if the work before it was not waited for. */
export const holds = (condition) => `eval "if (!(${condition})) throw new Error('false')"`;

/** Runs the flow, if there is one, exports the session, and runs that with Playwright. */
export async function replay(box, flow, ...exportOptions) {
  if (flow) await box.ok('run', '-', { input: flow });
  const notes = await box.notes('export', 'out/a.spec.ts', ...exportOptions);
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
