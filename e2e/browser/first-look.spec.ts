import { takeFirstLook } from '@/harvest/run/first-look';
import { withLongLock } from '@/lib/core/pantry/locks';
import { expect, hydrated, logIn, test } from '../support/browser';
import { sessionOn } from '../support/history';
import { RunningServer } from '../support/server';

test('the inbox says that its first proposals are from the newest sessions, until all is read', async ({
  sandbox,
  page,
}) => {
  sandbox.setNow('2026-08-08T00:00:00Z');
  for (let day = 1; day <= 160; day++)
    await sandbox.writeSession(sessionOn(day, '/srv/shop', 'Reindex the catalogue'), 'claude-code');
  const { pantry } = sandbox;
  let server: RunningServer | undefined;
  try {
    // While this holds the lock, the server's own harvest waits.
    await withLongLock(pantry, 'harvest', async () => {
      await takeFirstLook(pantry);
      server = new RunningServer(sandbox);
      await logIn(page, server);
      await page.goto(`${await server.address()}/signals`);
      await hydrated(page);
      await expect(page.getByText('From your newest sessions')).toBeVisible();
      await expect(page.getByText('Typed in 32 sessions').first()).toBeVisible();
      await expect(page.getByRole('list', { name: 'Scores by kind' })).toBeHidden();
    });
    await expect(page.getByText('Typed in 160 sessions').first()).toBeVisible();
    await expect(page.getByRole('list', { name: 'Scores by kind' })).toBeVisible();
    await expect(page.getByText('From your newest sessions')).toBeHidden();
  } finally {
    await server?.stop();
  }
});
