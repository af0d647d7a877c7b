import { defineConfig } from '@playwright/test';
import usual from './playwright.config';

process.env.E2E_BROWSER = 'firefox';

// Each test runs once. The other projects vary the way to the daemon, which is the same for every browser.
export default defineConfig({
  ...usual,
  workers: 2,
  reporter: './e2e/support/firefox-reporter.ts',
  projects: [{ name: 'firefox' }],
});
