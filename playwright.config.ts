import { defineConfig } from '@playwright/test';

// The tests drive the built CLI from outside. Those in shared/ run once for each way of reaching the daemon.
// The action tests run twice: as the program with the direct path, and as the bash function without it.
export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'program' },
    {
      name: 'bash',
      testMatch: 'e2e/shared/*.spec.ts',
      grepInvert: /\bactions[\w-]*\.spec\.ts(?!.*Ctrl-C)/,
      use: { shell: 'bash' },
    },
    { name: 'zsh', testMatch: 'e2e/shared/output.spec.ts', use: { shell: 'zsh' } },
    {
      name: 'no-direct-path',
      testMatch: ['actions*.spec.ts', 'e2e/actions/*.spec.ts'],
      use: { shell: 'bash', directPath: false },
    },
  ],
});
