import { test as base } from '@playwright/test';
import { Box, has } from './box';
import { Site } from './site';

export { expect } from '@playwright/test';

/** `box` is a user with no session; `warm` shares one running session between tests. Both fail if a process is left. */
export const test = base.extend({
  shell: [undefined, { option: true, scope: 'worker' }],
  directPath: [true, { option: true, scope: 'worker' }],
  throughNode: [false, { option: true, scope: 'worker' }],
  async box({ shell, directPath, throughNode }, use) {
    test.skip(shell && !has(shell), `${shell} is not installed`);
    const box = new Box({ shell, directPath, throughNode });
    await use(box);
    await box.dispose();
  },
  running: [
    async ({ shell, directPath, throughNode }, use) => {
      const box = shell && !has(shell) ? undefined : new Box({ shell, directPath, throughNode });
      await box?.ok('start');
      await use(box);
      await box?.dispose();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  async warm({ running, site, shell }, use) {
    test.skip(!running, `${shell} is not installed`);
    await use(Object.assign(running, { open: (html) => running.ok('navigate', site.page(html)) }));
  },
  // eslint-disable-next-line no-empty-pattern
  async site({}, use) {
    const site = await new Site().start();
    await use(site);
    site.stop();
  },
});
