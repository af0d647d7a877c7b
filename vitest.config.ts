import { defineConfig } from 'vitest/config';
import { pageBundles } from './scripts/page-bundles.js';

export default defineConfig({
  define: { BUILD_HASH: '"test"', ...(await pageBundles()).define },
  plugins: [
    {
      name: 'text',
      transform: (text, id) => (/\.(sh|md)$/.test(id) ? `export default ${JSON.stringify(text)}` : undefined),
    },
  ],
  test: { include: ['test/**/*.test.ts'], setupFiles: ['test/setup.ts'], testTimeout: 120_000 },
});
