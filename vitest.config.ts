import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['**/*.test.ts'],
    exclude: ['node_modules', 'dist', '.next'],
    setupFiles: ['e2e/support/isolate.ts'],
    maxWorkers: '100%',
    // Many tests start real processes, which is slow on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
