import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { harvest } from '@/harvest/run/harvest';
import type { Happening } from '@/lib/harness/store';
import { listProposals } from '@/lib/signals/proposals/list';

test("a command's result counts when it arrives after a harvest, though it adds no row", async () => {
  const sandbox = new Sandbox();
  const command = { type: 'command', command: 'npm test' } as const;
  const attempts: Happening[] = [
    { ...command, failed: true, output: 'SqliteError: no such table: users' },
    { type: 'edit', path: '/srv/shop/.env.test' },
  ];
  const files = [];
  for (const day of [1, 2, 3]) {
    const session = sessionOn(day, '/srv/shop', 'hi', ...attempts, { ...command, failed: false });
    const file = await sandbox.writeSession(session, 'claude-code');
    const lines = fs.readFileSync(file, 'utf8').split(/(?<=\n)/);
    const result = lines.findLastIndex((line) => line.includes('tool_result'));
    fs.writeFileSync(file, lines.slice(0, result).join(''));
    files.push({ file, rest: lines.slice(result).join('') });
  }
  expect(await harvest(sandbox.pantry)).toMatchObject({ sessions: 3, proposals: 0 });
  for (const { file, rest } of files) fs.appendFileSync(file, rest);
  await harvest(sandbox.pantry);
  expect(listProposals(sandbox.pantry)).toMatchObject([
    { draft: expect.stringContaining('edited `.env.test` before it passed') },
  ]);
});
