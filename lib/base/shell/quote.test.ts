import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { quoteForPowerShell, quoteForSh } from './quote';

test.skipIf(process.platform === 'win32')('a shell reads each word back as it was', () => {
  const words = ['plain-1.txt', '', 'my shop', "it's", '$HOME `id` "x" \\ !', '~', '*', 'a=b', 'two\nlines'];
  const printed = execFileSync('sh', ['-c', `printf '%s|' ${words.map(quoteForSh).join(' ')}`], { encoding: 'utf8' });
  expect(printed).toBe(`${words.join('|')}|`);
});

test('PowerShell gets straight and curly quotes doubled', () => {
  expect(quoteForPowerShell("it's Sam’s")).toBe("'it''s Sam’’s'");
});
