import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, expectAccessible, hydrated, test } from '../support/browser';
import { RunningServer } from '../support/server';

test('a browser is asked to log in, and after the link its bookmarks work', async ({ page, sandbox }) => {
  const server = new RunningServer(sandbox);
  try {
    const address = await server.ready();
    await page.goto(`${address}/settings`);
    await expect(page.getByRole('main')).toContainText('pantry-signals open');
    await expectAccessible(page);

    sandbox.run(['open'], { env: { PATH: sandbox.root } });
    await page.goto(pathToFileURL(path.join(sandbox.home, 'open.html')).href, { waitUntil: 'commit' });
    await expect(page).toHaveURL(`${address}/signals`);
    await hydrated(page);
    expect(await page.evaluate(() => document.cookie)).toBe('');
    expect((await page.goto(`${address}/settings`))?.status()).toBe(200);
  } finally {
    await server.stop();
  }
});
