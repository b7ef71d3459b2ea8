import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { harnesses } from '@/adapters';
import { packageRoot } from '@/e2e/support/environment';
import { capabilityTable } from './capabilities';

// After changing an adapter, `npx vitest run lib/doctor --update` writes the table into the page.
test('the manual has the table that the adapters give', async () => {
  const { header, rows, notes } = await capabilityTable(harnesses);
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  const page = path.join(packageRoot, 'docs', 'harnesses.md');
  const generated = fs
    .readFileSync(page, 'utf8')
    .replace(/(?<=<!-- capabilities -->\n).*(?=<!-- \/capabilities -->)/s, [...lines, '', ...notes, ''].join('\n'));
  await expect(generated).toMatchFileSnapshot(page);
});
