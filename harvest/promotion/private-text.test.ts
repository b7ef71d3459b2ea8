import path from 'node:path';
import { expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { Timeline } from '@/e2e/support/timeline';

const ran = (command: string) => ({ type: 'command', command, failed: false }) as const;

test('a name is in no part of a record: not the reason for a grouping, a command or an error', async () => {
  const timeline = new Timeline();
  await timeline.repeat(3, [
    'Reindex the catalogue for Thandiwe Okonkwo',
    ran('make catalogue OWNER="Thandiwe Okonkwo"'),
    'No, never email Ingeborg Quast without asking me first',
    { ...ran('npm run sync'), failed: true, output: 'Error: user Sarah Connor not found' },
    ran('npm run seed'),
    ran('npm run sync'),
  ]);
  expect(await timeline.harvest()).toHaveLength(3);
  const holding = (text: string) => filesHolding(path.join(timeline.sandbox.home, 'records'), text);
  expect(['thandiwe', 'okonkwo', 'ingeborg', 'quast', 'sarah', 'connor'].flatMap(holding)).toEqual([]);
  expect(holding('Error: user * not found')).toHaveLength(1);
});
