import { fileURLToPath } from 'node:url';
import fc from 'fast-check';

globalThis.PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));
fc.configureGlobal({ seed: 20_240_229, numRuns: 300 });
