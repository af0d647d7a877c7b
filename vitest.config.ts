import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { BUILD_HASH: '"test"' },
  test: { include: ['test/**/*.test.ts'], setupFiles: ['test/setup.ts'], testTimeout: 60_000 },
});
