import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { BUILD_HASH: '"test"' },
  plugins: [
    {
      name: 'text',
      transform: (text, id) => (/\.(sh|md)$/.test(id) ? `export default ${JSON.stringify(text)}` : undefined),
    },
  ],
  test: { include: ['test/**/*.test.ts'], setupFiles: ['test/setup.ts'], testTimeout: 120_000 },
});
