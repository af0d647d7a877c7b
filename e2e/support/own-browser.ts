import { execFileSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { program } from './box';

/** The Chromium that browsecli would use, outside any session. */
export function launchOwnBrowser() {
  const executablePath = execFileSync(process.execPath, [program, 'install', '-q'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath });
}
