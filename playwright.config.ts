import { defineConfig } from '@playwright/test';

// The tests drive the built CLI from outside, through the launcher. Those in shared/ also run through the Node program
// and the shell function. The action tests run twice: with the direct path, and as the bash function without it.
export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  // Many tests wait for a timeout, so two cores have room for three.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'launcher' },
    {
      name: 'program',
      testMatch: 'e2e/shared/*.spec.ts',
      grepInvert: /\bactions[\w-]*\.spec\.ts(?!.*Ctrl-C)/,
      use: { throughNode: true },
    },
    ...['bash', 'zsh'].map((shell) => ({ name: shell, testMatch: 'e2e/shared/output.spec.ts', use: { shell } })),
    {
      name: 'no-direct-path',
      testMatch: ['actions*.spec.ts', 'e2e/actions/*.spec.ts'],
      use: { shell: 'bash', directPath: false },
    },
  ],
});
