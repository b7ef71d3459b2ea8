import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e/browser',
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  // Every test starts a server and harvests, which is slow on a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: process.env.CHROME_PATH },
    screenshot: 'only-on-failure',
  },
});
