import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding, sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { ingest } from './ingest';

test.each(['~/clients', '~/clients/*/bill*'])(
  "excluding %s covers an app's deleted workspace, though no session has run in its repository",
  async (mark) => {
    const sandbox = new Sandbox();
    sandbox.makeRepository('home/clients/acme/billing');
    sandbox.makeRepository('home/clients/zebra/billboard');
    sandbox.configure({ projects: { [mark]: { excluded: true } } });
    const workspace = path.join(sandbox.userHome, 'conductor/workspaces/billing/gone');
    await sandbox.writeSession(sessionOn(1, workspace, 'Rotate the zanzibar keys'));
    await sandbox.writeSession(sessionOn(2, '/srv/shop', 'Reindex the catalogue'));
    await ingest(sandbox.pantry);
    expect([...filesHolding(sandbox.home, 'zanzibar'), ...filesHolding(sandbox.home, 'zebra')]).toEqual([]);
    expect(filesHolding(sandbox.home, 'catalogue')).toContain('history.db');
  },
);
