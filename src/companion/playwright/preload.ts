// The server is started with `--require` of this, and then finds Playwright's two large bundles loaded.
import { createRequire } from 'node:module';
import { leaveWithTheBrowser } from '../../system/browser-watch';
import { requireCompiled } from '../../system/compile-cache';
import { mendFirefox, type Core } from './bidi-launch';

const { resolve } = createRequire(process.argv[1]!);
// Playwright's own child processes would inherit the option.
process.execArgv = [];
leaveWithTheBrowser();
requireCompiled(resolve('playwright-core/lib/utilsBundle'));
mendFirefox(requireCompiled<Core>(resolve('playwright-core/lib/coreBundle')));
