import { defineConfig } from '@playwright/test';

// The tests drive the built CLI from outside. Those in shared/ run once for each way of reaching the daemon.
export default defineConfig({
  outputDir: '../test-results',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'program' },
    { name: 'bash', testMatch: 'shared/*.spec.ts', use: { shell: 'bash' } },
    { name: 'zsh', testMatch: 'shared/output.spec.ts', use: { shell: 'zsh' } },
  ],
});
