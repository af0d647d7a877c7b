import { isMainThread } from 'node:worker_threads';

// Node runs a `--require` again in each thread, such as that of Yarn's module hook.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- `import()` would let the server load first
if (isMainThread) require('../companion/playwright/preload');
