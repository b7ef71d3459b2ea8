import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { harnesses } from '@/adapters';
import { packageRoot } from '@/e2e/support/environment';
import { capabilityTable } from './capabilities';

/** A formatter may pad the cells. */
const unpadded = (table: string) => table.replace(/ +/g, ' ').replace(/-{3,}/g, '---').trim();

test('the manual has the table that the adapters give', async () => {
  const { header, rows, notes } = await capabilityTable(harnesses);
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  const page = fs.readFileSync(path.join(packageRoot, 'docs', 'harnesses.md'), 'utf8');
  const [shown = ''] = /(?<=<!-- capabilities -->).*(?=<!-- \/capabilities -->)/s.exec(page) ?? [];
  expect(unpadded(shown)).toBe(unpadded([...lines, '', ...notes].join('\n')));
});
