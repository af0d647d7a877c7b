import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { onMatches } from '../../src/companion/page-calls/on-matches';
import { callIn } from '../../src/companion/page-calls/page-code';
import { PAGE_SCRIPT_SOURCE } from '../../src/companion/page-calls/sources';

/**
 * Gives a test file a browser with no daemon. `await open('<p>Hi')` shows that HTML, and its result calls page code:
 * `on('p', 'drawnText')` with the only match of a selector as the first argument, and `call('openWork')` with none.
 */
export function pagesForThisFile() {
  let browser, page;
  beforeAll(async () => {
    const install = ['dist/browsecli.cjs', 'install', '--headless-shell', '-q'];
    browser = await chromium.launch({ executablePath: execFileSync(process.execPath, install).toString().trim() });
    page = await browser.newPage();
    await page.addInitScript(PAGE_SCRIPT_SOURCE);
  });
  afterAll(() => browser.close());
  return async (html) => {
    await page.goto(`data:text/html;charset=utf-8,<!doctype html>${encodeURIComponent(html)}`);
    const frame = page.mainFrame();
    const on = async (selector, name, ...args) => {
      const { count, value } = await onMatches(frame, frame.locator(selector), { name, args });
      if (count !== 1) throw new Error(`${selector} has ${count} matches`);
      return value;
    };
    return { page, on, call: (name, ...args) => callIn(frame, name, ...args) };
  };
}
