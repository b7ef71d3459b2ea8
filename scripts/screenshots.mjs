// Photographs pages of a running dashboard in light and dark, at desktop and phone width.
//   node scripts/screenshots.mjs <link that serve printed> <output folder> [path…] [--only light-1440,dark-390] [--height 900]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { findBrowser } from './find-browser.mjs';

const PAGES = ['/signals', '/outcomes', '/scores', '/ledger', '/tasks', '/runs', '/lessons', '/tidy', '/settings'];
const SETTLE_MS = 600;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, height: { type: 'string', default: '900' } },
});
const [link, folder, ...paths] = positionals;
if (!link || !folder) {
  console.error('Usage: screenshots.mjs <link> <output folder> [path…] [--only light-1440,dark-390] [--height 900]');
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: await findBrowser() });
const page = await browser.newPage({ reducedMotion: 'reduce' });
page.on('console', (message) => console.error(`${page.url()} logged: ${message.text()}`));

await page.request.get(link); // The link sets the login's cookie.

for (const pagePath of paths.length > 0 ? paths : PAGES) {
  await page.goto(new URL(pagePath, link).href);
  await page.locator('main h1').waitFor();
  for (const width of [1440, 390]) {
    for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
      const look = `${colorScheme}-${width}`;
      if (values.only && !values.only.split(',').includes(look)) continue;
      await page.setViewportSize({ width, height: Number(values.height) });
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(SETTLE_MS);
      const file = path.join(folder, `${pagePath.slice(1).replace(/\W+/g, '-')}-${look}.png`);
      await page.screenshot({ path: file, fullPage: true });
      console.log(file);
    }
  }
}
await browser.close();
