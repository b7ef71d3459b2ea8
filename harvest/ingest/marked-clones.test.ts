import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding, sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { ingest } from './ingest';

const REMOTE = 'https://example.com/acme/billing.git';

test.each([
  ['~/clients', 'conductor/workspaces/billing/gone'],
  ['~/clients', 'scratch/copy'],
  ['~/clients/*/bill*', 'scratch/copy'],
])('excluding %s covers %s, though no session has run in the repository itself', async (mark, folder) => {
  const sandbox = new Sandbox();
  const repository = sandbox.makeRepository('home/clients/acme/billing');
  sandbox.git(repository, 'remote', 'add', 'origin', REMOTE);
  sandbox.git(sandbox.userHome, 'clone', '--quiet', repository, 'scratch/copy');
  sandbox.git(path.join(sandbox.userHome, 'scratch/copy'), 'remote', 'set-url', 'origin', REMOTE);
  sandbox.configure({ projects: { [mark]: { excluded: true } } });
  await sandbox.writeSession(sessionOn(1, path.join(sandbox.userHome, folder), 'Rotate the zanzibar keys'));
  await sandbox.writeSession(sessionOn(2, '/srv/shop', 'Reindex the catalogue'));
  await ingest(sandbox.pantry);
  expect(filesHolding(sandbox.home, 'zanzibar')).toEqual([]);
  expect(filesHolding(sandbox.home, 'catalogue')).toContain('history.db');
});
